package io.keyhit.value;

import io.keyhit.data.Type;
import io.keyhit.error.KeyhitException;
import io.keyhit.value.CommonTimeReader.Order;
import io.keyhit.value.Sample.Example;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How the dates in a sample are written. Values that are not dates are passed over. */
final class DateSurvey {
    private final Sample sample;
    private final CommonTimeReader reader = new CommonTimeReader(Order.UNKNOWN);
    private final Set<Order> shown = EnumSet.noneOf(Order.class);
    private @Nullable Set<Long> outlines;
    private boolean ambiguous;
    private boolean hasTime;
    private boolean hasOffset;
    private boolean lacksOffset;

    DateSurvey(Sample sample) {
        this.sample = sample;
        sample.find((bytes, slice) -> {
            if (reader.readsFiniteDate(bytes, slice)) {
                shown.add(reader.shown());
                ambiguous |= reader.isAmbiguous();
                hasTime |= reader.hasTime();
                hasOffset |= reader.hasOffset();
                lacksOffset |= !reader.hasOffset();
            }
            return false;
        });
        shown.remove(Order.UNKNOWN);
    }

    Type type() {
        return hasOffset ? Type.INSTANT : hasTime ? Type.TIMESTAMP : Type.DATE;
    }

    /** A value without an offset, if there is one. */
    @Nullable
    Example withoutOffset() {
        return lacksOffset
                ? sample.find((bytes, slice) -> reader.readsFiniteDate(bytes, slice) && !reader.hasOffset())
                : null;
    }

    /** The order of day and month, as this column settles it or else the file's other date columns do. */
    Order order() {
        if (shown.size() > 1) {
            throw unsettled(example(Order.DAY_FIRST) + ", with the day first, but " + example(Order.MONTH_FIRST)
                    + ", with the month first");
        }
        Set<Order> settled = EnumSet.noneOf(Order.class);
        settled.addAll(shown);
        if (settled.isEmpty() && ambiguous) {
            for (Sample sibling : sample.siblings()) {
                if (sibling.findDate(false) == null) {
                    settled.addAll(sibling.dates().shown);
                }
            }
            if (settled.size() != 1) {
                Example example =
                        sample.find((bytes, slice) -> reader.readsFiniteDate(bytes, slice) && reader.isAmbiguous());
                throw unsettled(example + ", and no value shows whether the day or the month comes first");
            }
        }
        return settled.isEmpty() ? Order.UNKNOWN : settled.iterator().next();
    }

    private @Nullable Example example(Order order) {
        return sample.find((bytes, slice) -> reader.readsFiniteDate(bytes, slice) && reader.shown() == order);
    }

    private KeyhitException unsettled(String finding) {
        String type = hasTime ? "timestamp " : "date ";
        String time = hasTime ? " HH24:MI:SS" : "";
        return KeyhitException.data(finding + ". Name the format in types (--type), as in " + sample.column() + ": "
                + type + "DD/MM/YYYY" + time + " or " + sample.column() + ": " + type + "MM/DD/YYYY" + time + ".");
    }

    /** The first date, if there is one. */
    @Nullable
    Example first() {
        return sample.find(reader::readsFiniteDate);
    }

    /** The {@link DateOutline} of each date. */
    Set<Long> outlines() {
        if (outlines == null) {
            Set<Long> found = new HashSet<>();
            sample.find((bytes, slice) -> {
                if (reader.readsFiniteDate(bytes, slice)) {
                    found.add(DateOutline.of(bytes, slice, reader.shown()));
                }
                return false;
            });
            outlines = found;
        }
        return outlines;
    }
}
