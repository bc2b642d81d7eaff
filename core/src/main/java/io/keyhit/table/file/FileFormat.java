package io.keyhit.table.file;

import io.keyhit.flow.Operator;
import io.keyhit.job.Format;
import io.keyhit.storage.Output;
import io.keyhit.storage.Scratch;
import io.keyhit.value.Schema;
import java.io.IOException;

/** Reads and writes the files of one format. A service, which is looked for only when a file needs it. */
public interface FileFormat {
    Format format();

    /** Takes over the content, and reads as much as tells the columns. */
    FileRows open(Content content, Reading reading) throws IOException;

    /** The operator that writes rows with these columns. It has written all of the file once it has finished. */
    Operator writer(Output output, Schema columns, OutputStyle style, Scratch scratch);
}
