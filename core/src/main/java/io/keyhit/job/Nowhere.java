package io.keyhit.job;

/** Where the rows of a job go in a dry run. No job file can name it. */
public record Nowhere() implements TargetLocation {}
