package io.keyhit.benchmarks.process;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.apache.spark.sql.SparkSession;

/** The process of Spark on its own: runs the statements of one file. */
public final class SparkSqlMain {
    private SparkSqlMain() {}

    public static void main(String[] args) throws IOException {
        try (SparkSession spark = SparkSession.builder().getOrCreate()) {
            Pattern.compile(";\n")
                    .splitAsStream(Files.readString(Path.of(args[0])))
                    .forEach(spark::sql);
        }
    }
}
