package io.keyhit.job;

import io.keyhit.error.Wording;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * What a run must meet before anything is published.
 *
 * @param allowsNoRows whether {@code min_rows: 0} is said outright
 */
public record Expectations(
        long minRows,
        boolean allowsNoRows,
        @Nullable Threshold maxRejects,
        @Nullable Threshold maxMisses) {
    /** A count, or a percentage of some total. */
    public record Threshold(BigDecimal amount, boolean percent) {
        static Threshold parse(Text written, Key key) {
            String text = written.value().strip();
            if (!text.matches("[0-9]{1,18}|[0-9]{1,3}(\\.[0-9]{1,18})? ?%")) {
                throw written.place()
                        .mistake(key + " takes a count or a percentage, such as 10 or 0.5%, not " + Wording.quote(text)
                                + ".");
            }
            return new Threshold(new BigDecimal(text.replace("%", "").strip()), text.endsWith("%"));
        }

        public boolean isExceededBy(long count, long total) {
            BigDecimal most = percent ? amount.multiply(BigDecimal.valueOf(total, 2)) : amount;
            return BigDecimal.valueOf(count).compareTo(most) > 0;
        }

        @Override
        public String toString() {
            return amount.toPlainString() + (percent ? "%" : "");
        }
    }
}
