package io.keyhit.cli.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.keyhit.Lookup;
import io.keyhit.OpenLookup;
import io.keyhit.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A program's keys have no sample, so each of them is checked as a value that comes late. */
class LateKeysTest {
    private static final List<String> COLUMNS = List.of("day", "rate");

    @Test
    void aKeyInAnotherSpellingFindsItsDate() {
        Table rates = Table.rows(COLUMNS, List.of(List.of("2024-01-31", "1.08")));
        try (OpenLookup lookup = Lookup.in(rates).match("day").open()) {
            assertThat(lookup.find("31 Jan 2024").orElseThrow().text("rate")).isEqualTo("1.08");
            assertThat(lookup.find("soon")).isEmpty();
            assertThatThrownBy(() -> lookup.find("01/02/2024")).hasMessageContaining("day or the month first");
        }
    }

    @Test
    void aLateRowOfTheProgramIsFound() {
        List<List<String>> rows = new ArrayList<>(Collections.nCopies(10_000, List.of("2020-01-01", "0")));
        rows.add(List.of("31/01/2024", "1.08"));
        try (OpenLookup lookup =
                Lookup.in(Table.rows(COLUMNS, rows)).match("day").open()) {
            assertThat(lookup.find("2024-01-31").orElseThrow().text("rate")).isEqualTo("1.08");
        }
    }
}
