package io.keyhit.cli.report;

import io.keyhit.run.Flow;
import io.keyhit.run.RunStats;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Lays a flow out: one line of boxes from top to bottom, which fans out where there are several targets. */
public final class Picture {
    private static final int THINNEST = 2;
    private static final int THICKEST = 26;

    private final Flow flow;
    private final RunStats stats;
    private final List<Flow.Node> line;

    public Picture(Flow flow, RunStats stats) {
        this.flow = flow;
        this.stats = stats;
        this.line = new ArrayList<>(flow.trunk());
        if (flow.branches().size() == 1) {
            Flow.Branch only = flow.branches().get(0);
            if (!only.condition().isEmpty()) {
                line.add(new Flow.Node("route", only.condition(), List.of(), only.rowsIn(), 0, unclaimed()));
            }
            line.addAll(only.nodes());
        }
    }

    public Flow flow() {
        return flow;
    }

    public RunStats stats() {
        return stats;
    }

    public List<Flow.Node> line() {
        return line;
    }

    /** The branches that stand side by side below the line. */
    public List<Flow.Branch> fan() {
        return flow.branches().size() > 1 ? flow.branches() : List.of();
    }

    /** Whether the line to the rejects file runs past the box at that index, from it or from one above. */
    public boolean rejectsBy(int index) {
        return line.subList(0, index + 1).stream().anyMatch(node -> node.rejected() > 0);
    }

    /** The rows that no target took. */
    public long unclaimed() {
        return stats.rowsDropped() - nodes().mapToLong(Flow.Node::dropped).sum();
    }

    /** The lookups that no step names, since only a reference, a match or a target's condition calls them. */
    public List<Flow.Lookup> aside() {
        return flow.lookups().stream()
                .filter(lookup -> nodes().noneMatch(node -> node.lookups().contains(lookup)))
                .toList();
    }

    private Stream<Flow.Node> nodes() {
        return Stream.concat(
                flow.trunk().stream(), flow.branches().stream().flatMap(branch -> branch.nodes().stream()));
    }

    /** The outline of an arrow that is as thick as its rows are many, around the vertical axis. */
    public String arrow(long rows) {
        long most = Math.max(
                stats.rowsRead(), nodes().mapToLong(Flow.Node::rowsOut).max().orElse(0));
        long half = Math.round((THINNEST + (THICKEST - THINNEST) * (double) rows / Math.max(1, most)) / 2);
        return "M" + -half + " 0H" + half + "V24H" + (half + 5) + "L0 36L" + (-half - 5) + " 24H" + -half + "Z";
    }
}
