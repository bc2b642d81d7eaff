package io.keyhit.job;

/** Where a target's rows go. */
public sealed interface TargetLocation permits OutputSpec, LoadSpec, Nowhere {}
