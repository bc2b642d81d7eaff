package io.keyhit.plan.bind;

import io.keyhit.data.Type;
import io.keyhit.expression.Bound;
import io.keyhit.expression.Environment;
import io.keyhit.expression.Typing;
import io.keyhit.flow.Workers;
import io.keyhit.index.Pages;
import io.keyhit.index.RowStore;
import io.keyhit.job.Code;
import io.keyhit.job.Node;
import io.keyhit.job.Text;
import io.keyhit.plan.setup.Tables;
import io.keyhit.step.Room;
import io.keyhit.value.Collation;
import io.keyhit.value.Conversions;
import io.keyhit.value.Schema;
import java.time.LocalDateTime;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntSupplier;

/** What all parts of one plan share. */
public final class Context {
    private final Environment environment;
    private final Tables tables;
    private final Room room;
    private final Lookups lookups;
    private final List<IntSupplier> batchLimits = new CopyOnWriteArrayList<>();
    private final Set<String> typedColumns = new HashSet<>();

    public Context(Lookups lookups, Environment environment, Tables tables, Room room) {
        this.environment = environment;
        this.tables = tables;
        this.room = room;
        this.lookups = lookups;
    }

    public Typing typing(Code code, String subject) {
        return new Typing(environment, code, Collation.EXACT, false, subject);
    }

    public Typing matchTyping(Code code, Collation collation) {
        return new Typing(environment, code, collation, true, "");
    }

    /** The column at a position in the type that orders it. {@code written} is where the job asks for that. */
    Bound ordered(Schema schema, int position, Text written) {
        Code code = new Code(written.value(), written.place(), Node.Style.VERBATIM, false);
        Bound column = Bound.ofColumn(schema.column(position), position, Bound.Source.ROW);
        return typing(code, "").comparable(List.of(column), true).get(0);
    }

    public RowStore newStore(List<Type> types, String purpose) {
        RowStore store = new RowStore(new Pages(room.budget(), workers().threads(), purpose), types);
        limitBatches(store::rowsABatch);
        return store;
    }

    public void limitBatches(IntSupplier mostRows) {
        batchLimits.add(mostRows);
    }

    /** How many rows a batch may have, given how long the rows are that have been stored so far. */
    int rowsABatch() {
        int least = Integer.MAX_VALUE;
        for (IntSupplier limit : batchLimits) {
            least = Math.min(least, limit.getAsInt());
        }
        return least;
    }

    public Conversions conversions() {
        return environment.conversions();
    }

    /** The values of the declared parameters, by {@link Names#key}. */
    Map<String, Bound> parameters() {
        return environment.parameters();
    }

    /** The value of SYSDATE. */
    public LocalDateTime now() {
        return environment.now();
    }

    public Tables tables() {
        return tables;
    }

    public Room room() {
        return room;
    }

    public Workers workers() {
        return room.workers();
    }

    public Lookups lookups() {
        return lookups;
    }

    /** The {@link Names#key}s of the columns that have been given a declared type. */
    public Set<String> typedColumns() {
        return typedColumns;
    }
}
