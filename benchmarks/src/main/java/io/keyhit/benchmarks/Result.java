package io.keyhit.benchmarks;

import io.keyhit.benchmarks.process.Contender;
import io.keyhit.benchmarks.process.Timing;
import io.keyhit.benchmarks.workload.Script;
import io.keyhit.benchmarks.workload.Workload;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** One workload at one size. A peer that did not take part has no entry. */
record Result(Workload workload, int sourceRows, Timing keyhit, Map<Script, Timing> peers) {
    static Result of(Workload workload, int sourceRows, Map<Contender, Timing> timings) {
        Map<Script, Timing> byScript = new HashMap<>();
        timings.forEach((contender, timing) -> byScript.put(contender.script(), timing));
        Timing keyhit = Objects.requireNonNull(byScript.remove(Script.KEYHIT));
        return new Result(workload, sourceRows, keyhit, byScript);
    }

    double ratioToFasterPeer() {
        return Timing.leastSeconds(peers.values()) / keyhit.seconds();
    }
}
