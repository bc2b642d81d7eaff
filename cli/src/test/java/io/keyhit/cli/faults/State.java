package io.keyhit.cli.faults;

import java.util.Map;
import java.util.Set;

/**
 * All that a {@link Site} holds at one moment.
 *
 * @param files the permissions and content of each, by name
 * @param tables the rows of each, by connection and name
 * @param caches how many rows each has, once it has been verified
 * @param strays the names of the files and tables that a run makes for itself
 */
record State(
        Map<String, String> files,
        Map<String, Map<String, String>> tables,
        Map<String, Long> caches,
        Set<String> strays) {}
