package io.keyhit.cli.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.keyhit.cli.support.Terminal.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Holds what a disturbed run has left at a {@link Site} to the guarantees. */
final class Aftermath {
    private static final Pattern KEPT_FILE = Pattern.compile("(\\S+) is finished, and kept as (.*)");
    private static final Pattern KEPT_TABLE = Pattern.compile("(\\w+) is kept as \\W?(\\w+)\\W?$", Pattern.MULTILINE);

    private final Site site;
    private final State before;
    private final State after;
    private final State now;

    Aftermath(Site site) throws IOException, SQLException {
        this.site = site;
        this.before = site.before();
        this.after = site.after();
        this.now = site.state();
    }

    /** Each file and cache is the old one or the whole new one, and so are all tables of a database together. */
    Aftermath isWhole() {
        assertThat(after.files().keySet()).containsAll(now.files().keySet());
        after.files()
                .forEach((name, content) -> assertThat(now.files().get(name))
                        .as(name)
                        .isIn(Arrays.asList(before.files().get(name), content)));
        after.tables().forEach((name, tables) -> {
            // A table that is filled under another name gets its own only after the commit.
            Map<String, String> unnamed = new HashMap<>(tables);
            if (hasStrayTable()) {
                unnamed.keySet().retainAll(before.tables().get(name).keySet());
            }
            assertThat(now.tables().get(name))
                    .as(name)
                    .isIn(List.of(before.tables().get(name), tables, unnamed));
        });
        after.caches().forEach((name, rows) -> {
            // The cache of a reference that is written back to is removed for the time of the commit.
            if (now.caches().containsKey(name) || !site.scenario().job().contains("write_back")) {
                assertThat(now.caches().get(name))
                        .as("cache " + name)
                        .isIn(before.caches().get(name), rows);
            }
        });
        return this;
    }

    private boolean hasStrayTable() {
        return now.strays().stream().anyMatch(name -> name.startsWith("keyhit_"));
    }

    boolean isUnchanged() {
        return now.files().equals(before.files()) && now.tables().equals(before.tables());
    }

    boolean isComplete() {
        return now.files().equals(after.files()) && now.tables().equals(after.tables());
    }

    Aftermath hasNotChanged() {
        assertThat(now.files()).isEqualTo(before.files());
        assertThat(now.tables()).isEqualTo(before.tables());
        assertThat(now.caches().get("pinned"))
                .as("the pinned cache")
                .isEqualTo(before.caches().get("pinned"));
        return isWhole();
    }

    /** The exit code and the message tell what has changed. */
    Aftermath isAsTold(Outcome outcome) throws IOException {
        isWhole();
        assertThat(outcome.err()).doesNotContain("has a bug");
        switch (outcome.exitCode()) {
            case 0 -> {
                assertThat(now.files()).isEqualTo(after.files());
                assertThat(now.tables()).isEqualTo(after.tables());
                assertThat(after.caches()).containsAllEntriesOf(now.caches());
            }
            case 4 -> isAsListed(outcome.err());
            default -> hasNotChanged();
        }
        return this;
    }

    private void isAsListed(String message) throws IOException {
        if (message.contains("All targets are written")) {
            assertThat(isComplete()).as("all is written").isTrue();
            return;
        }
        assertThat(message).containsPattern("is in place|is committed|may or may not be");
        Map<String, String> kept = new HashMap<>();
        for (MatchResult file : KEPT_FILE.matcher(message).results().toList()) {
            kept.put(file.group(1), Site.describe(Path.of(file.group(2))));
        }
        after.files().forEach((name, content) -> {
            boolean inPlace = message.contains(name + " is in place");
            assertThat(now.files().get(name))
                    .as(name)
                    .isEqualTo(inPlace ? content : before.files().get(name));
            if (!inPlace && !content.equals(before.files().get(name))) {
                assertThat(kept).containsEntry(name, content);
            }
        });
        for (String name : after.tables().keySet()) {
            String line = message.lines()
                    .filter(candidate -> candidate.startsWith("  connection " + name + " ("))
                    .findFirst()
                    .orElseThrow(() -> new AssertionError("nothing is said of " + name));
            if (!line.contains("may or may not")) {
                assertThat(now.tables().get(name).equals(before.tables().get(name)))
                        .as(line)
                        .isEqualTo(line.endsWith("is unchanged"));
            }
        }
        for (MatchResult table : KEPT_TABLE.matcher(message).results().toList()) {
            assertThat(now.strays()).as("the table that is said to be kept").contains(table.group(2));
        }
    }

    /** No file or table of the run's own is left, unless the message names it. */
    Aftermath isTidy(Outcome outcome) {
        assertThat(now.strays())
                .allSatisfy(name -> assertThat(outcome.err()).as("left behind").contains(name));
        return this;
    }

    /** Whatever has been left misleads no later run, which removes it. */
    void troublesNoLaterRun() throws IOException, SQLException {
        if (!now.strays().isEmpty() || !now.caches().equals(before.caches())) {
            site.restoreTargets();
            site.succeed(site.scenario().command());
            assertThat(site.state()).as("after the next run").isEqualTo(after);
        }
    }
}
