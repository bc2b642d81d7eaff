package io.keyhit.cli.random;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The model of a dynamic cache with random options: a list of rows that each incoming row searches and changes. NULL is empty. */
final class Dimension {
    static final List<String> COLUMNS =
            List.of("sk", "code", "city", "name", "note", "starts", "ends", "live", "extra");
    static final List<String> SET = List.of("city", "name", "note");
    static final List<String> RETURNED = List.of("sk", "city", "name", "note", "starts", "extra");

    /** A row that has no place in its key's history. */
    static final class BadValue extends Exception {}

    final List<Map<String, String>> rows = new ArrayList<>();
    private final boolean history;
    private final boolean inserts;
    private final boolean updates;
    private final boolean ignoresNullCity;
    private final boolean ignoresNote;
    private final boolean ignoresNullName;
    private final boolean overwritesName;
    private final boolean onlyIfNoteDiffers;
    private final boolean returnsOld;
    private final String openEnd;
    private int highest;

    Dimension(Dice dice, List<String> codes) {
        history = dice.chance(65);
        inserts = dice.chance(85);
        updates = dice.chance(85);
        ignoresNullCity = dice.chance(30);
        ignoresNote = dice.chance(60);
        overwritesName = history && dice.chance(50);
        onlyIfNoteDiffers = dice.chance(20);
        returnsOld = dice.chance(30);
        openEnd = history && dice.chance(40) ? "9999-12-31" : "";
        ignoresNullName = dice.chance(30);
        codes.forEach(code -> addVersions(dice, code));
        List<Map<String, String>> shuffled = dice.shuffled(rows);
        rows.clear();
        rows.addAll(shuffled);
    }

    private void addVersions(Dice dice, String code) {
        int start = dice.between(1, 4);
        for (int left = dice.between(0, history ? 3 : 1); left > 0; left--) {
            int end = start + dice.between(1, 2);
            boolean current = left == 1 && dice.chance(85);
            highest += dice.between(1, 3);
            Map<String, String> row = blank();
            SET.forEach(column -> row.put(column, value(dice)));
            row.putAll(Map.of("sk", "" + highest, "code", code, "starts", day(start), "extra", "e" + highest));
            row.putAll(Map.of("ends", current ? openEnd : day(end), "live", current ? "Y" : "N"));
            rows.add(row);
            start = end + (dice.chance(20) ? 1 : 0);
        }
    }

    static String value(Dice dice) {
        return dice.oneOf("x", "x", "x", "x", "X", "y", "");
    }

    static String day(int day) {
        return "2024-01-%02d".formatted(day);
    }

    private static Map<String, String> blank() {
        Map<String, String> row = new LinkedHashMap<>();
        COLUMNS.forEach(column -> row.put(column, ""));
        return row;
    }

    /** The value of {@code dynamic} in the job. */
    Map<String, Object> definition() {
        Map<String, Object> keys = new LinkedHashMap<>(Map.of("set", SET, "sequence", "sk", "write_back", true));
        keys.putAll(Map.of("insert", inserts, "update", updates, "return_old", returnsOld));
        putIf(
                ignoresNullCity || ignoresNullName,
                keys,
                "ignore_nulls",
                SET.stream().filter(this::ignoresNull).toList());
        putIf(ignoresNote, keys, "ignore_changes", "note");
        putIf(onlyIfNoteDiffers, keys, "update_when", "in.note != ref.note");
        Map<String, Object> versions = new LinkedHashMap<>(Map.of("from", "starts", "to", "ends", "at", "day"));
        versions.put("current", Map.of("live", List.of("Y", "N")));
        putIf(overwritesName, versions, "overwrite", "name");
        putIf(!openEnd.isEmpty(), versions, "open_end", openEnd);
        putIf(history, keys, "history", versions);
        return keys;
    }

    private boolean ignoresNull(String column) {
        return (ignoresNullCity && column.equals("city")) || (ignoresNullName && column.equals("name"));
    }

    private boolean isGiven(String column, Map<String, String> incoming) {
        return !ignoresNull(column) || !incoming.get(column).isEmpty();
    }

    private static void putIf(boolean wanted, Map<String, Object> keys, String key, Object value) {
        if (wanted) {
            keys.put(key, value);
        }
    }

    private Stream<Map<String, String>> versions(String code) {
        return rows.stream().filter(row -> row.get("code").equals(code));
    }

    private boolean isCurrent(Map<String, String> row) {
        return !history || row.get("ends").equals(openEnd);
    }

    private boolean holdsAt(Map<String, String> row, String day) {
        return !history
                || (row.get("starts").compareTo(day) <= 0 && (isCurrent(row) || day.compareTo(row.get("ends")) < 0));
    }

    /** What a call gives. */
    String call(String code, String column) {
        return versions(code)
                .filter(this::isCurrent)
                .map(row -> row.get(column))
                .findAny()
                .orElse("");
    }

    /** What a step adds: the returned columns and the flag. */
    List<String> step(String code, Map<String, String> incoming) throws BadValue {
        if (versions(code).findAny().isEmpty()) {
            return code.isEmpty() || !inserts ? result(blank(), 0) : insert(code, incoming);
        }
        Map<String, String> version = versions(code)
                .filter(row -> holdsAt(row, incoming.get("day")))
                .findAny()
                .orElse(null);
        if (version == null && updates) {
            throw new BadValue();
        }
        return version == null ? result(blank(), 0) : meet(version, incoming);
    }

    private List<String> insert(String code, Map<String, String> incoming) {
        Map<String, String> row = blank();
        row.put("code", code);
        SET.forEach(column -> row.put(column, incoming.get(column)));
        add(row, incoming.get("day"));
        return changed(blank(), row, 1);
    }

    private void add(Map<String, String> row, String day) {
        row.put("sk", String.valueOf(++highest));
        if (history) {
            row.putAll(Map.of("starts", day, "ends", openEnd, "live", "Y"));
        }
        rows.add(row);
    }

    private List<String> meet(Map<String, String> version, Map<String, String> incoming) throws BadValue {
        Map<String, String> old = new LinkedHashMap<>(version);
        Map<String, String> next = new LinkedHashMap<>(version);
        SET.stream()
                .filter(column -> isGiven(column, incoming))
                .forEach(column -> next.put(column, incoming.get(column)));
        List<String> causes = new ArrayList<>(SET);
        causes.removeIf(column -> next.get(column).equals(old.get(column)));
        boolean allowed = !onlyIfNoteDiffers
                || (causes.contains("note")
                        && !next.get("note").isEmpty()
                        && !old.get("note").isEmpty());
        causes.removeIf(column -> ignoresNote && column.equals("note"));
        causes.removeIf(column -> overwritesName && column.equals("name") && !isCurrent(version));
        if (!updates || causes.isEmpty() || !allowed) {
            return result(version, 0);
        }
        causes.removeIf(column -> overwritesName && column.equals("name"));
        if (!causes.isEmpty() && !isCurrent(version)) {
            throw new BadValue();
        }
        if (overwritesName && isGiven("name", incoming)) {
            versions(old.get("code")).forEach(row -> row.put("name", next.get("name")));
        }
        if (history && !causes.isEmpty() && !old.get("starts").equals(incoming.get("day"))) {
            version.putAll(Map.of("ends", incoming.get("day"), "live", "N"));
            add(next, incoming.get("day"));
        } else {
            version.putAll(next);
        }
        return changed(old, next, 2);
    }

    private List<String> changed(Map<String, String> old, Map<String, String> now, int flag) {
        old.put("sk", now.get("sk"));
        return result(returnsOld ? old : now, flag);
    }

    private static List<String> result(Map<String, String> row, int flag) {
        return Stream.concat(RETURNED.stream().map(row::get), Stream.of(String.valueOf(flag)))
                .toList();
    }
}
