package io.keyhit.benchmarks.workload;

import io.keyhit.benchmarks.data.AccountData;
import io.keyhit.benchmarks.data.CaselessData;
import io.keyhit.benchmarks.data.ChangeData;
import io.keyhit.benchmarks.data.ContactData;
import io.keyhit.benchmarks.data.CustomerData;
import io.keyhit.benchmarks.data.DataSet;
import io.keyhit.benchmarks.data.HistoryData;
import io.keyhit.benchmarks.data.QuoteData;
import io.keyhit.benchmarks.data.RangeData;
import io.keyhit.benchmarks.data.ShapeData;
import io.keyhit.benchmarks.data.StarData;
import io.keyhit.benchmarks.data.TariffData;
import java.util.List;

/** Every workload, in the order of the report. */
public final class Workloads {
    public static final Workload KEY = new Workload("key", CustomerData::plain, 2.5, 4);
    public static final Workload BLOCKED =
            new Workload("blocked", AccountData.accountsPerPayment(5000), 1.5, 2.5).withRows(Size.upTo(10_000));
    public static final Workload SPARSE =
            new Workload("sparse", AccountData.accountsPerPayment(200), 3, 6).withRows(Size.upTo(100_000));

    public static final List<Workload> ALL = List.of(
            KEY,
            new Workload("caseless", CaselessData::write, 2.5, 4),
            new Workload("quoted", CustomerData::quoted, 2, 3).withScriptsOf(KEY),
            new Workload("history", HistoryData::write, 2.5, 4),
            new Workload("range", RangeData::disjoint, 3, 5),
            new Workload("range-overlap", RangeData::overlapping, 3, 5),
            new Workload("as-of", QuoteData::write, 2.5, 4),
            new Workload("all", ContactData::write, 2, 3),
            new Workload("star", StarData::write, 2.5, 4),
            new Workload("unconnected", CustomerData::plain, 2.5, 4),
            new Workload("aggregate", CustomerData::plain, 1.5, 2.5),
            new Workload("persistent", AccountData.accountsPerPayment(500), 2, 4)
                    .withRows(Size.upTo(100_000))
                    .with(Setting.BUILT_CACHE),
            BLOCKED,
            new Workload("beyond-memory", AccountData.accountsPerPayment(0.25), 1.5, 2.5)
                    .withRows(Size.upTo(200_000_000))
                    .with(Setting.ONE_GIGABYTE),
            new Workload("dynamic", ChangeData::write, 2, 4),
            SPARSE,
            new Workload("database-reference", CustomerData::plain, 3, 6),
            new Workload("load", CustomerData::plain, 0.8, 1),
            ofFormat("gzip"),
            ofFormat("zstd"),
            ofFormat("fixed"),
            ofFormat("jsonl"),
            ofFormat("jsonl-target"),
            ofFormat("parquet"),
            ofFormat("parquet-target"),
            // DuckDB's driver comes without its extension for workbooks, so there it reads the same rows as CSV.
            new Workload("xlsx", CustomerData::plain, 0, 0).withRows(Size.upTo(1_000_000)),
            new Workload("spark-key", CustomerData::plain, 0.8, 1.2).with(Setting.SPARK),
            // Spark's own join compares each row with each range, and would take half a day at the usual size.
            new Workload("spark-range", RangeData::disjoint, 100, 1000)
                    .withRows(Size.upTo(1_200_000))
                    .with(Setting.SPARK),
            unusual("wide", ShapeData::wide).withRows(Size.upTo(1_000_000)),
            unusual("narrow", ShapeData::narrow).withRows(Size.upTo(30_000_000)),
            unusual("long-keys", ShapeData::longKeys).withRows(Size.upTo(5_000_000)),
            unusual("skew", CustomerData::skewed).withScriptsOf(KEY),
            unusual("misses", CustomerData.hitting(100)).withScriptsOf(KEY),
            unusual("decimal-range", TariffData::bands),
            unusual("time-range", TariffData::shifts),
            unusual("two-ranges", TariffData::tariffs),
            unusual("not-equal", TariffData::stock),
            unusual("rejects", CustomerData.hitting(2)),
            unusual("pipes", CustomerData::plain).with(Setting.PIPES),
            unusual("expression", CustomerData::plain),
            unusual("imported", CustomerData::plain).with(Setting.IMPORTED),
            new Workload("start-up", CustomerData::plain, 1.5, 2.5)
                    .withScriptsOf(KEY)
                    .withRows(size -> 100));

    private Workloads() {}

    /** The task of {@link #KEY}, with its source or its target in another format. */
    private static Workload ofFormat(String name) {
        return new Workload(name, CustomerData::plain, 1, 1.5);
    }

    /** A job off the beaten track, which must at least not be slower than its peer. */
    private static Workload unusual(String name, DataSet data) {
        return new Workload(name, data, 1, 4);
    }
}
