package io.keyhit.benchmarks;

import io.keyhit.benchmarks.process.BenchmarkFailure;
import io.keyhit.benchmarks.rows.RowDigest;
import io.keyhit.benchmarks.workload.Folders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The digests of all the files that one run wrote, by name. */
record OutputDigest(Map<String, RowDigest> files) {
    static OutputDigest of(Path folder) throws IOException {
        Map<String, RowDigest> files = new LinkedHashMap<>();
        for (String name : Folders.fileNames(folder)) {
            files.put(name, RowDigest.of(folder.resolve(name)));
        }
        return new OutputDigest(files);
    }

    /** Fails unless the rows are the same, saying that the {@code writers} disagree. */
    void requireSame(OutputDigest other, String writers) throws IOException {
        Optional<String> difference = differenceFrom(other);
        if (difference.isPresent()) {
            throw new BenchmarkFailure(writers + " disagree: " + difference.get());
        }
    }

    private Optional<String> differenceFrom(OutputDigest other) throws IOException {
        if (files.isEmpty() || !files.keySet().equals(other.files.keySet())) {
            return Optional.of("the files written are " + files.keySet() + " against " + other.files.keySet());
        }
        for (Map.Entry<String, RowDigest> file : files.entrySet()) {
            Optional<String> difference =
                    file.getValue().differenceFrom(Objects.requireNonNull(other.files.get(file.getKey())));
            if (difference.isPresent()) {
                return Optional.of("in " + file.getKey() + ", " + difference.get());
            }
        }
        return Optional.empty();
    }
}
