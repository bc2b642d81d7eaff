package io.keyhit.spark.function;

import io.keyhit.error.KeyhitException;
import io.keyhit.error.Wording;
import io.keyhit.spark.rows.Batcher;
import io.keyhit.spark.rows.Tasks;
import io.keyhit.table.jdbc.Session;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UpCast;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenFallback;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import scala.collection.Iterator;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** A call of a lookup in Spark's SQL. Spark copies and compares it as it would a case class of its constructor's arguments. */
public final class LookupCall extends Expression implements CodegenFallback, Serializable {
    private final Registration function;
    private final Seq<Expression> arguments;
    private transient Probe.@Nullable Session session;

    /** A probe as a plan shows and compares it: by its name and its shipment's identity, and not by its content. */
    public static final class Registration implements Serializable {
        private final Probe probe;

        public Registration(Probe probe) {
            this.probe = probe;
        }

        /** The call with these arguments, each of which must fit its type without loss. */
        public Expression call(Seq<Expression> given) {
            List<Batcher.Field> wanted = probe.arguments();
            if (given.size() != wanted.size()) {
                throw KeyhitException.job(probe.name() + " takes " + Wording.count(wanted.size(), "argument") + " ("
                        + Wording.list(wanted.stream().map(Batcher.Field::name).toList()) + "), not " + given.size()
                        + ".");
            }
            List<Expression> cast = new ArrayList<>();
            for (int i = 0; i < wanted.size(); i++) {
                cast.add(new UpCast(
                        given.apply(i), wanted.get(i).type(), scala.collection.immutable.List$.MODULE$.empty()));
            }
            return new LookupCall(this, CollectionConverters.asScala(cast).toList());
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Registration that
                    && probe.shipment().id().equals(that.probe.shipment().id());
        }

        @Override
        public int hashCode() {
            return probe.shipment().id().hashCode();
        }

        @Override
        public String toString() {
            return probe.name();
        }
    }

    public LookupCall(Registration function, Seq<Expression> arguments) {
        this.function = function;
        this.arguments = arguments;
    }

    @Override
    public @Nullable Object eval(InternalRow input) {
        Object[] values = new Object[arguments.size()];
        Arrays.setAll(values, i -> arguments.apply(i).eval(input));
        InternalRow row = new GenericInternalRow(values);
        if (TaskContext.get() == null) {
            // The driver works out what it can while it plans.
            try (Probe.Session once = function.probe.new Session()) {
                return once.call(row);
            }
        }
        if (session == null) {
            Probe.Session opened = function.probe.new Session();
            session = opened;
            Tasks.atEnd(() -> {
                session = null;
                opened.close();
            });
        }
        return session.call(row);
    }

    @Override
    public ExprCode doGenCode(CodegenContext context, ExprCode code) {
        return CodegenFallback.super.doGenCode(context, code);
    }

    @Override
    public boolean stateful() {
        return true;
    }

    @Override
    public boolean nullable() {
        return true;
    }

    @Override
    public DataType dataType() {
        return function.probe.resultType();
    }

    @Override
    public String prettyName() {
        return function.probe.name();
    }

    @Override
    public Iterator<Object> stringArgs() {
        return CollectionConverters.asScala(List.<Object>of(arguments).iterator());
    }

    @Override
    public Seq<Expression> children() {
        return arguments;
    }

    @Override
    public Expression withNewChildrenInternal(IndexedSeq<Expression> others) {
        return new LookupCall(function, others);
    }

    @Override
    public int productArity() {
        return 2;
    }

    @Override
    public Object productElement(int index) {
        return index == 0 ? function : arguments;
    }

    @Override
    public boolean canEqual(Object other) {
        return other instanceof LookupCall;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof LookupCall that && function.equals(that.function) && arguments.equals(that.arguments);
    }

    @Override
    public int hashCode() {
        return Objects.hash(function, arguments);
    }
}
