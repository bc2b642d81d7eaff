package io.keyhit.plan.setup;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.Names;
import io.keyhit.data.Selection;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Place;
import io.keyhit.error.Wording;
import io.keyhit.expression.Bound;
import io.keyhit.job.ParameterSpec;
import io.keyhit.job.Text;
import io.keyhit.job.TypeSpec;
import io.keyhit.table.jdbc.SqlValues;
import io.keyhit.table.jdbc.UrlSecrets;
import io.keyhit.table.jdbc.UserSql;
import io.keyhit.value.Conversions;
import io.keyhit.value.NumberParser;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The values of a job's parameters in one run. */
public final class Parameters {
    private final Map<String, Bound> values = new LinkedHashMap<>();
    private final Set<String> writtenLikeText = new HashSet<>();
    private final Settings settings;
    private final Conversions conversions;

    public Parameters(List<ParameterSpec> declared, Settings settings, Conversions conversions) {
        this.settings = settings;
        this.conversions = conversions;
        List<String> names = new ArrayList<>();
        for (ParameterSpec parameter : declared) {
            names.add(parameter.name().value());
        }
        for (Map.Entry<String, Text> given : settings.parameters().entrySet()) {
            if (names.stream().noneMatch(name -> Names.same(name, given.getKey()))) {
                throw given.getValue()
                        .place()
                        .mistake("the job declares no such parameter. " + Wording.suggest(given.getKey(), names));
            }
        }
        ParameterSpec previous = null;
        for (ParameterSpec parameter : declared) {
            values.put(Names.key(parameter.name().value()), bind(parameter, previous));
            previous = parameter;
        }
    }

    private Bound bind(ParameterSpec parameter, @Nullable ParameterSpec previous) {
        String name = parameter.name().value();
        String key = Names.key(name);
        Text value = settings.parameters()
                .getOrDefault(key, settings.parameterFile().getOrDefault(key, parameter.defaultValue()));
        if (value == null && previous != null && mayBeRestOf(previous, parameter)) {
            throw parameter
                    .name()
                    .place()
                    .mistake("the parameter after " + previous.name()
                            + " has no default. Give it with -p or in --param-file. If YAML has split the default of "
                            + previous.name() + " at a comma, put that in double quotes.");
        }
        if (value == null) {
            throw parameter
                    .name()
                    .place()
                    .mistake("the parameter " + name + " has no default. Give it with -p " + name
                            + "=VALUE or in --param-file.");
        }
        TypeSpec type = parameter.type();
        String fix = "";
        if (type == null) {
            Text model = parameter.defaultValue() == null ? value : parameter.defaultValue();
            type = new TypeSpec(NumberParser.isNumber(model.value(), '.') ? Type.NUMBER : Type.TEXT, null);
            if (type.type() == Type.NUMBER
                    && (parameter.quoted() || hasLeadingZero(model.value().strip()))) {
                writtenLikeText.add(key);
            }
            fix = " Its default makes it a number; for text, declare it as {type: text, default: ...}.";
        }
        if (!type.type().isText() && value.value().isBlank()) {
            throw value.place()
                    .mistake("the parameter " + name + " must be " + type.type().description() + ", but is empty.");
        }
        try {
            return Constants.parse(value, "the parameter " + name, name, type, conversions, fix);
        } catch (KeyhitException e) {
            throw parameter.secret()
                    ? value.place()
                            .mistake("the parameter " + name + " must be "
                                    + type.type().description()
                                    + ". Its value is not shown, since a connection takes it." + fix)
                    : e;
        }
    }

    /** Whether the name may be what follows a comma in a password that has no quotes. */
    private static boolean mayBeRestOf(ParameterSpec previous, ParameterSpec parameter) {
        return previous.secret()
                && previous.type() == null
                && previous.defaultValue() != null
                && !previous.quoted()
                && previous.name().place().equals(parameter.name().place());
    }

    private static boolean hasLeadingZero(String number) {
        return number.length() > 1 && number.charAt(0) == '0' && Character.isDigit(number.charAt(1));
    }

    public Map<String, Bound> values() {
        return values;
    }

    /** The values as SQL binds them. */
    public Map<String, UserSql.Parameter> forSql() {
        Map<String, UserSql.Parameter> bound = new LinkedHashMap<>();
        values.forEach((key, parameter) -> {
            Vector value = requireNonNull(parameter.constant());
            bound.put(
                    key,
                    new UserSql.Parameter(
                            parameter.column().name(),
                            SqlValues.of(value, 0, parameter.type()),
                            value.text(Selection.all(1)).string(0),
                            writtenLikeText.contains(key)));
        });
        return bound;
    }

    /** The text with each <code>${NAME}</code> replaced by a parameter, a value of the parameter file, or else an environment variable. It may be a secret. */
    public String expand(Text text) {
        String written = text.value();
        StringBuilder expanded = new StringBuilder();
        int at = 0;
        for (int start = written.indexOf("${"); start >= 0; start = written.indexOf("${", at)) {
            int end = written.indexOf('}', start);
            if (end < 0) {
                throw text.place()
                        .mistake(
                                "this has a ${ that is never closed. In YAML's braces, put all of it in double quotes.");
            }
            expanded.append(written, at, start).append(valueOf(written.substring(start + 2, end), text.place()));
            at = end + 1;
        }
        return expanded.append(written, at, written.length()).toString();
    }

    /** As {@link #expand}. What looks like a variable inside a password may be a part of it, so no message names that. */
    String expandPassword(Text password) {
        try {
            return expand(password);
        } catch (KeyhitException e) {
            throw password.value().matches("\\$\\{[^}]*}")
                    ? e
                    : password.place()
                            .mistake(
                                    "the password has a ${ that starts no declared parameter or environment variable. If that is a part of the password, keep all of it in a variable and write \"${NAME}\".");
        }
    }

    String expandUrl(Text url) {
        List<String> written = UrlSecrets.in(url.value());
        written.forEach(secret -> expandPassword(new Text(secret, url.place())));
        String expanded = expand(url);
        for (String secret : written) {
            requireWhole(new Text(secret, url.place()), expanded);
        }
        return expanded;
    }

    /** A driver would take the rest of a password that has a separator for another setting, and might show it. */
    private void requireWhole(Text secret, String url) {
        if (secret.value().contains("${")) {
            // SQL Server's braces are no part of the password.
            String value = expand(secret).replaceFirst("(?s)^\\{(.*)}$", "$1");
            if (!value.isEmpty() && UrlSecrets.in(url).stream().noneMatch(found -> found.contains(value))) {
                throw secret.place()
                        .mistake(
                                "the password that goes into this URL has a sign that ends it there. Take it out of the URL, and give it as the connection's password.");
            }
        }
    }

    private String valueOf(String name, Place place) {
        Bound parameter = values.get(Names.key(name));
        if (parameter != null) {
            return requireNonNull(parameter.constant()).text(Selection.all(1)).string(0);
        }
        Text inFile = settings.parameterFile().get(Names.key(name));
        String value = inFile == null ? settings.environment().apply(name) : inFile.value();
        if (value == null) {
            throw place.mistake("${" + name
                    + "} is neither a declared parameter nor an environment variable, and no parameter file gives it.");
        }
        return value;
    }
}
