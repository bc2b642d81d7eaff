package io.keyhit.benchmarks.workload;

import io.keyhit.benchmarks.data.AccountData;
import io.keyhit.benchmarks.data.CaselessData;
import io.keyhit.benchmarks.data.ChangeData;
import io.keyhit.benchmarks.data.ContactData;
import io.keyhit.benchmarks.data.CustomerData;
import io.keyhit.benchmarks.data.HistoryData;
import io.keyhit.benchmarks.data.QuoteData;
import io.keyhit.benchmarks.data.RangeData;
import io.keyhit.benchmarks.data.StarData;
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
            new Workload("start-up", CustomerData::plain, 1.5, 2.5)
                    .withScriptsOf(KEY)
                    .withRows(size -> 100));

    private Workloads() {}

    /** The task of {@link #KEY}, with its source or its target in another format. */
    private static Workload ofFormat(String name) {
        return new Workload(name, CustomerData::plain, 1, 1.5).withRows(Size.upTo(1_000_000));
    }
}
