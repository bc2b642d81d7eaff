package io.keyhit.job;

import io.keyhit.data.Names;
import io.keyhit.error.Place;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The {@code -p NAME=VALUE} arguments of a command. Any value may be a password, so no message shows one. */
public final class ParameterArguments {
    /** What to say, in the place of quoting it, of an argument that {@link #mayBeValue may be a part of a value}. */
    public static final String STRAY =
            "an argument after -p is not understood. It is not shown, since it may be a part of a password. Write -p NAME=VALUE as one word, in quotes if it has spaces.";

    private ParameterArguments() {}

    /** The values by {@link Names#key}. */
    public static Map<String, Text> read(List<String> assignments) {
        Map<String, Text> values = new LinkedHashMap<>();
        for (int i = 0; i < assignments.size(); i++) {
            String assignment = assignments.get(i);
            int equals = assignment.indexOf('=');
            if (equals < 1) {
                throw new Place("-p")
                        .mistake((assignments.size() == 1 ? "this" : "number " + (i + 1) + " of these")
                                + " is not of the form NAME=VALUE. It is not shown, since it may hold a password.");
            }
            String name = ParameterFile.withoutDollars(assignment.substring(0, equals));
            String value = assignment.substring(equals + 1);
            // Where the first = was left out, the one that was found is inside a value, or pads one in Base64.
            boolean isSurelyName =
                    name.codePoints().allMatch(ParameterArguments::isOfName) && !value.isEmpty() && !value.equals("=");
            values.put(Names.key(name), new Text(value, new Place(isSurelyName ? "-p " + name : "-p")));
        }
        return values;
    }

    private static boolean isOfName(int point) {
        return Character.isLetterOrDigit(point) || "_-.$".indexOf(point) >= 0;
    }

    /**
     * Whether an argument that a command does not understand may be a value, or a part that the shell has split from one.
     * A long option is not taken for one, so that a slip in it can be shown.
     */
    public static boolean mayBeValue(String stray, List<String> arguments) {
        if (stray.contains("=") && isParameterOption(stray)) {
            return true;
        }
        return !stray.matches("--[a-z][a-z-]*(=.*)?")
                && arguments.subList(0, Math.max(0, arguments.lastIndexOf(stray))).stream()
                        .anyMatch(ParameterArguments::isParameterOption);
    }

    private static boolean isParameterOption(String word) {
        return word.startsWith("-p") || word.equals("--param") || word.startsWith("--param=");
    }
}
