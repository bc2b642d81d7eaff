package io.keyhit.job;

import java.util.List;

/** The mappings of a job whose keys are fixed. */
enum Part {
    JOB,
    PARAMETER,
    CONNECTION,
    SOURCE,
    LOOKUP,
    REFRESH,
    DYNAMIC,
    HISTORY,
    STEP,
    SEQUENCE,
    REPEAT,
    AGGREGATE,
    TARGET,
    REJECTS,
    EXPECT;

    record Meaning(Shape shape, String help) {}

    /** Not a field, because keys name the parts under them while {@link Key} is still being loaded. */
    List<Key> keys() {
        return switch (this) {
            case JOB -> JobReader.KEYS;
            case PARAMETER -> List.of(Key.TYPE, Key.DEFAULT);
            case CONNECTION -> Connections.KEYS;
            case SOURCE -> TableReader.KEYS;
            case LOOKUP -> LookupReader.keys();
            case REFRESH -> List.of(Key.QUERY, Key.CONNECTION);
            case DYNAMIC -> DynamicReader.KEYS;
            case HISTORY -> DynamicReader.HISTORY_KEYS;
            case STEP -> StepReader.keys();
            case SEQUENCE -> List.of(Key.COLUMN, Key.AFTER);
            case REPEAT -> List.of(Key.COLUMN, Key.TIMES);
            case AGGREGATE -> List.of(Key.BY, Key.VALUES);
            case TARGET -> TargetReader.keys();
            case REJECTS -> List.of(Key.FILE, Key.FORMAT, Key.DELIMITER, Key.WIDTHS);
            case EXPECT -> Key.EXPECTATIONS;
        };
    }

    /** What a key means here. A few words of the language serve two purposes. */
    Meaning meaningOf(Key key) {
        if (this == PARAMETER && key == Key.DEFAULT) {
            return new Meaning(Shape.Scalar.VALUE, "The value when none is given. Without it, one is required.");
        }
        if (this == DYNAMIC && key == Key.SEQUENCE) {
            return new Meaning(
                    Shape.Scalar.VALUE, "A column that is numbered on insert, from its highest value plus 1.");
        }
        if (this == REFRESH && key == Key.QUERY) {
            return new Meaning(key.shape(), "The cache is built again when the result of this SQL has changed.");
        }
        return this == TARGET || this == REJECTS ? inOutput(key) : new Meaning(key.shape(), key.help());
    }

    private static Meaning inOutput(Key key) {
        return switch (key) {
            case FILE -> new Meaning(Shape.Scalar.VALUE, "The file to write, relative to the job file.");
            case COLUMNS -> new Meaning(key.shape(), "The columns to write, each as 'column' or 'column AS name'.");
            case DELIMITER -> new Meaning(key.shape(), "Default: a comma, or a tab for a .tsv file.");
            case ENCODING -> new Meaning(key.shape(), "Default: UTF-8.");
            case WHERE -> new Meaning(key.shape(), "The rows that mode: replace deletes, as a condition in SQL.");
            default -> new Meaning(key.shape(), key.help());
        };
    }
}
