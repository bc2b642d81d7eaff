package example;

import io.keyhit.Job;
import io.keyhit.Lookup;
import io.keyhit.OpenLookup;
import io.keyhit.Table;
import java.nio.file.Path;

/** Probes a file, and runs a job. */
public final class Consumer {
    private Consumer() {}

    public static void main(String[] arguments) {
        try (OpenLookup lookup =
                Lookup.in(Table.file(Path.of(arguments[0]))).match("customer_id").open()) {
            System.out.println(lookup.find("007").orElseThrow().text("name"));
        }
        System.out.println(Job.load(Path.of(arguments[1])).run().rowsWritten());
    }
}
