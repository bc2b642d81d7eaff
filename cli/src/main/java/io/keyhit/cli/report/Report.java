package io.keyhit.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import io.keyhit.run.Flow;
import io.keyhit.run.RunStats;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that the page tells of a run.
 *
 * @param flow null if the job did not pass its checks
 * @param error what stopped the run, or null if nothing did
 */
public record Report(
        RunStats stats,
        @Nullable Flow flow,
        List<String> warnings,
        @Nullable String error) {
    /** How the page starts, by which an earlier one is known. */
    public static final String START = "<!DOCTYPE html>\\s*<html lang=\"en\" data-keyhit-report>";

    public byte[] html() {
        StringOutput page = new StringOutput();
        TemplateEngine.createPrecompiled(ContentType.Html).render("page.jte", this, page);
        return page.toString().stripLeading().getBytes(UTF_8);
    }

    public String title() {
        return flow == null ? "A job that did not start" : flow.trunk().get(0).text();
    }

    /** The slowest first. */
    public List<Flow.Lookup> lookups() {
        return flow == null
                ? List.of()
                : flow.lookups().stream()
                        .sorted(Comparator.comparingDouble(
                                (Flow.Lookup lookup) -> -lookup.stats().seconds()))
                        .toList();
    }

    /** Those that have missed, the one that has missed most first. */
    public List<Flow.Lookup> missing() {
        return lookups().stream()
                .filter(lookup ->
                        lookup.missed() != null && !lookup.missed().counts().isEmpty())
                .sorted(Comparator.comparingLong(
                        (Flow.Lookup lookup) -> -lookup.stats().misses()))
                .toList();
    }

    public double mostSeconds() {
        return lookups().stream()
                .mapToDouble(lookup -> lookup.stats().seconds())
                .max()
                .orElse(0);
    }

    public long mostBytes() {
        return lookups().stream()
                .mapToLong(lookup -> lookup.stats().bytes())
                .max()
                .orElse(0);
    }
}
