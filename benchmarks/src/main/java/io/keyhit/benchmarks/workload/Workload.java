package io.keyhit.benchmarks.workload;

import io.keyhit.benchmarks.data.DataSet;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * One task that every contender performs.
 *
 * @param scripts the resource folder that holds a file for each {@link Script} that the task has
 * @param floor the least acceptable ratio of the faster peer's time to keyhit's
 * @param goal the ratio to aim for
 * @param rows the source's rows at each size
 */
public record Workload(
        String name,
        DataSet data,
        String scripts,
        double floor,
        double goal,
        ToIntFunction<Size> rows,
        Setting setting) {
    Workload(String name, DataSet data, double floor, double goal) {
        this(name, data, name, floor, goal, Size.upTo(10_000_000), Setting.DEFAULTS);
    }

    Workload withScriptsOf(Workload other) {
        return new Workload(name, data, other.scripts, floor, goal, rows, setting);
    }

    Workload withRows(ToIntFunction<Size> otherRows) {
        return new Workload(name, data, scripts, floor, goal, otherRows, setting);
    }

    Workload with(Setting otherSetting) {
        return new Workload(name, data, scripts, floor, goal, rows, otherSetting);
    }

    /** The same job on other data, to be run with each strategy. */
    public Workload forPlanner(String otherName, DataSet otherData) {
        return new Workload(otherName, otherData, scripts, floor, goal, rows, Setting.DISK);
    }

    /** The distinct row counts that the sizes come to. */
    public List<Integer> sourceRows(List<Size> sizes) {
        return sizes.stream().map(rows::applyAsInt).distinct().toList();
    }

    public boolean has(Script script) {
        return Workload.class.getResource(resource(script)) != null;
    }

    public boolean needsServer() {
        return has(Script.TABLES);
    }

    String resource(Script script) {
        return scripts + "/" + script.fileName();
    }
}
