package io.keyhit.job;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A way of laying rows out in a file, with its extensions and the file options that it takes. */
@SuppressWarnings("ImmutableEnumChecker") // The lists are unmodifiable.
public enum Format {
    CSV(List.of(".csv", ".tsv")),
    FIXED(List.of()),
    XLSX(List.of(".xlsx", ".xlsm")),
    PARQUET(List.of(".parquet")),
    JSONL(List.of(".jsonl", ".ndjson"));

    private static final String JSON = ".json";
    private static final List<String> ARCHIVES = List.of(".gz", ".zst");

    private static final Map<String, String> NEAREST =
            Map.of(".xls", ".xlsx", ".ods", ".xlsx", ".zip", ".csv.gz", ".bz2", ".csv.gz", ".xz", ".csv.zst");

    private final List<String> extensions;

    Format(List<String> extensions) {
        this.extensions = extensions;
    }

    /** The format of a file that the job names none for. Only widths tell a fixed-width file from a delimited one. */
    public static Format of(String file, boolean hasWidths) {
        String name = withoutArchive(file);
        for (Format format : values()) {
            if (extensionAmong(format.extensions, name) != null) {
                return format;
            }
        }
        return hasWidths ? FIXED : CSV;
    }

    /** For a name that promises a format which Keyhit does not write, the extension to use instead; else null. */
    public static @Nullable String nearestExtension(String file) {
        String unwritten = extensionAmong(List.copyOf(NEAREST.keySet()), withoutArchive(file));
        return unwritten == null ? null : NEAREST.get(unwritten);
    }

    /** For a name that ends in {@code .json}, compressed or not, the same name with another extension; else null. */
    public static @Nullable String replacingJson(String file, String extension) {
        String name = withoutArchive(file);
        return extensionAmong(List.of(JSON), name) == null
                ? null
                : name.substring(0, name.length() - JSON.length()) + extension + file.substring(name.length());
    }

    private static String withoutArchive(String file) {
        return file.substring(
                0, file.length() - Objects.toString(archiveOf(file), "").length());
    }

    /** The extension by which a file says that it is compressed, or null. */
    public static @Nullable String archiveOf(String file) {
        return extensionAmong(ARCHIVES, file);
    }

    /** Whether the file's name says that tabs separate its fields. */
    public static boolean hasTabs(String file) {
        return extensionAmong(List.of(".tsv" + Objects.toString(archiveOf(file), "")), file) != null;
    }

    private static @Nullable String extensionAmong(List<String> extensions, String file) {
        for (String extension : extensions) {
            if (file.regionMatches(true, file.length() - extension.length(), extension, 0, extension.length())) {
                return extension;
            }
        }
        return null;
    }

    /** Whether a file option means anything to a table of this format. */
    public boolean readsWith(Key key) {
        return switch (key) {
            case DELIMITER, QUOTE -> this == CSV;
            case WIDTHS -> this == FIXED;
            case SHEET -> this == XLSX;
            case HEADER -> this == CSV || this == XLSX || this == FIXED;
            case COLUMNS -> this == CSV || this == XLSX || this == JSONL;
            case ENCODING -> this == CSV || this == FIXED || this == JSONL;

            case SKIP_ROWS, NULLS -> this != PARQUET;
            default -> true;
        };
    }

    /** Whether a file option means anything to a target of this format. JSON is always written as UTF-8. */
    public boolean writesWith(Key key) {
        return readsWith(key) && !(key == Key.ENCODING && this == JSONL);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
