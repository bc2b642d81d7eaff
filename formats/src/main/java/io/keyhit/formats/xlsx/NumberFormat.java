package io.keyhit.formats.xlsx;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A cell's format. Its code has up to three sections for numbers, and the value chooses the one that shows it. */
final class NumberFormat {
    static final NumberFormat GENERAL = of(Shown.NUMBER);

    /** No spreadsheet takes a longer code. */
    private static final int LONGEST_CODE = 255;

    private static final int MOST_SECTIONS = 3;

    /** Quoted text, an escaped or padding character, something in brackets, or any one character. */
    private static final Pattern TOKEN = Pattern.compile("\"[^\"]*+\"|[\\\\_*].|\\[[^]]*+]|.", Pattern.DOTALL);

    private static final Pattern CONDITION =
            Pattern.compile("\\[ *(<=|>=|<>|<|>|=) *([-+]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?) *]");

    private record Section(DoublePredicate applies, Shown shown) {}

    private final List<Section> sections;
    private final boolean showsOnlyNumbers;

    private NumberFormat(List<Section> sections) {
        this.sections = sections;
        this.showsOnlyNumbers = sections.stream().allMatch(section -> section.shown() == Shown.NUMBER);
    }

    /** A format that shows all values alike. */
    static NumberFormat of(Shown shown) {
        return new NumberFormat(List.of(new Section(_ -> true, shown)));
    }

    static NumberFormat ofCode(String code) {
        if (code.length() > LONGEST_CODE) {
            return GENERAL;
        }
        List<List<String>> written = numberSections(code);
        List<Section> sections = new ArrayList<>();
        for (List<String> tokens : written) {
            DoublePredicate own = condition(tokens);
            sections.add(new Section(
                    own != null ? own : impliedCondition(sections.size(), written.size()),
                    Shown.ofSection(String.join("", tokens))));
        }
        return new NumberFormat(sections);
    }

    /** The tokens of each section, without the one for text: that is the fourth, or a last one with an at sign. */
    private static List<List<String>> numberSections(String code) {
        List<List<String>> sections = new ArrayList<>(List.of(new ArrayList<>()));
        for (String token :
                TOKEN.matcher(code).results().map(MatchResult::group).toList()) {
            if (token.equals(";")) {
                sections.add(new ArrayList<>());
            } else {
                sections.getLast().add(token);
            }
        }
        if (sections.size() > 1 && sections.getLast().contains("@")) {
            sections.removeLast();
        }
        return sections.subList(0, Math.min(MOST_SECTIONS, sections.size()));
    }

    private static @Nullable DoublePredicate condition(List<String> tokens) {
        for (String token : tokens) {
            Matcher condition = CONDITION.matcher(token);
            if (condition.matches()) {
                double bound = Double.parseDouble(condition.group(2));
                return switch (condition.group(1)) {
                    case "<" -> value -> value < bound;
                    case "<=" -> value -> value <= bound;
                    case ">" -> value -> value > bound;
                    case ">=" -> value -> value >= bound;
                    case "=" -> value -> value == bound;
                    default -> value -> value != bound;
                };
            }
        }
        return null;
    }

    /** Three sections are for positive numbers, negative ones and zero. Of two, the first takes zero too. The last takes the rest. */
    private static DoublePredicate impliedCondition(int index, int count) {
        if (index == count - 1) {
            return _ -> true;
        }
        if (index == 1) {
            return value -> value < 0;
        }
        return count == 2 ? value -> value >= 0 : value -> value > 0;
    }

    boolean showsOnlyNumbers() {
        return showsOnlyNumbers;
    }

    /** A value that meets no section's condition is a number. */
    Shown shown(double value) {
        for (Section section : sections) {
            if (section.applies().test(value)) {
                return section.shown();
            }
        }
        return Shown.NUMBER;
    }
}
