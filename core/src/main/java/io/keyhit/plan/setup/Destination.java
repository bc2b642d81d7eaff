package io.keyhit.plan.setup;

import java.nio.charset.Charset;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A file to write, or standard output if the path is null. */
public record Destination(String name, @Nullable Path path, byte delimiter, boolean header, Charset encoding) {}
