package io.keyhit.plan;

import io.keyhit.job.Strategy;

/**
 * The strategy of one lookup.
 *
 * @param reason why, as the rest of a sentence
 * @param isFree whether Keyhit has chosen it, and so may change course for speed
 */
record StrategyChoice(Strategy strategy, String reason, boolean isFree) {}
