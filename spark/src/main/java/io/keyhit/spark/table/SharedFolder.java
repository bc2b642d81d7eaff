package io.keyhit.spark.table;

import io.keyhit.error.KeyhitException;
import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.fs.Path;

/**
 * A folder that the driver has made for tasks to write in.
 *
 * @param output what messages call the output that it is for
 */
public record SharedFolder(String output, String path, Storage storage) implements Serializable {
    /** Stops a task on a machine whose disk is not the driver's, since its rows would be lost there. */
    public void requireVisible() {
        try {
            if (!storage.of(new Path(path)).exists(new Path(path))) {
                throw KeyhitException.job("an executor cannot see the folder of " + output
                        + ". Write to a file system that all machines share, such as hdfs:/ or s3a:/.");
            }
        } catch (IOException e) {
            throw KeyhitException.machine("cannot write " + output, e);
        }
    }
}
