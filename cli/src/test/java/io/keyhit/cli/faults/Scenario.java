package io.keyhit.cli.faults;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Jobs that between them write in every way. A {@link Site} has their files and tables. */
enum Scenario {
    FILES("", """
            source: {file: in.csv}
            lookups:
              ref: {file: ref.csv, match: code, on_miss: reject}
            targets:
              - {file: out.csv, when: id <= 2}
              - {file: first-time.csv, when: otherwise}
            rejects: {file: rejects.csv}
            """),
    SPILLS("--memory 256k", """
            source: {file: long.csv}
            lookups:
              ref: {file: ref.csv, match: code, strategy: partitioned}
            steps:
              - lookup: ref
              - sort: [code, id DESC]
            target: {file: out.csv}
            """),
    CACHES("", """
            source: {file: in.csv}
            lookups:
              stale: {file: ref.csv, match: code, persist: stale}
              pinned: {file: ref.csv, match: code, persist: pinned, refresh: manual}
            target: {file: out.csv}
            """),
    RECACHE("--recache", """
            source: {file: in.csv}
            lookups:
              pinned: {file: ref.csv, match: code, persist: pinned, refresh: manual}
            target: {file: out.csv}
            """),
    FILE_WRITE_BACK("", """
            source: {file: in.csv}
            lookups:
              dim: {file: dim.csv, match: code, return: sk, persist: dim, dynamic: {set: note, sequence: sk, write_back: true}}
            target: {file: out.csv}
            """),
    TABLES("", """
            source: {file: in.csv}
            lookups:
              dim: {connection: db, table: dim, match: code, return: sk, strategy: sparse}
            targets:
              - {connection: db, table: facts, mode: replace, columns: [id, code]}
              - {connection: db, table: dim, mode: upsert, keys: code, columns: [code, note]}
              - {connection: other, table: facts, columns: [id, code]}
              - {connection: other, table: made, mode: create, columns: [id, sk]}
              - {file: out.csv}
            """),
    TABLE_WRITE_BACK("", """
            source: {file: in.csv}
            lookups:
              dim:
                {connection: db, table: dim, match: code, return: sk, persist: dim, refresh: 7d,
                 dynamic: {set: note, sequence: sk, write_back: true}}
            targets:
              - {connection: db, table: facts, columns: [sk AS id, code]}
              - {file: out.csv}
            """),
    PUSHDOWN("", """
            source: {connection: db, table: sales}
            lookups:
              dim: {connection: db, table: dim, match: sk, return: code, on_multiple: any, strategy: pushdown}
            target: {connection: db, table: facts, columns: [sk AS id, code]}
            """);

    /** What each database starts with. */
    static final String TABLES_AT_FIRST = """
            CREATE TABLE dim (sk INTEGER, code VARCHAR(9) PRIMARY KEY, note VARCHAR(99));
            INSERT INTO dim VALUES (1, 'A', 'as it was'), (2, 'B', 'second');
            CREATE TABLE facts (id INTEGER, code VARCHAR(9));
            INSERT INTO facts VALUES (99, 'old');
            CREATE TABLE sales (sk INTEGER);
            INSERT INTO sales VALUES (1), (2)""";

    static final Map<String, String> FILES_AT_FIRST = Map.of(
            "in.csv", "id,code,note\n1,A,first\n2,B,second\n3,C,third\n4,D,fourth\n",
            "ref.csv", "code,city\nA,Oslo\nB,Bern\n",
            "dim.csv", "sk,code,note\n1,A,as it was\n2,B,second\n",
            "out.csv", "yesterday\n",
            "rejects.csv", "yesterday\n");

    /** What {@code ref.csv} becomes once the caches are built. */
    static final String LATER_REFERENCE = "code,city\nA,Rome\nB,Bern\nC,Lima\n";

    private final String options;
    private final String job;

    Scenario(String options, String job) {
        this.options = options;
        this.job = job;
    }

    String command() {
        return "run job.yaml --threads 2 --temp-dir tmp " + options;
    }

    List<String> connections() {
        return Stream.of("db", "other")
                .filter(name -> job.contains("connection: " + name))
                .toList();
    }

    /** Without its connections. */
    String job() {
        return job;
    }
}
