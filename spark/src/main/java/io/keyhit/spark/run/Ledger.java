package io.keyhit.spark.run;

import java.util.List;
import java.util.TreeMap;
import org.apache.spark.util.AccumulatorV2;

/** The figures of each partition of each leg. One that is computed again replaces its entry, where a sum would count it twice. */
final class Ledger extends AccumulatorV2<Ledger.Entry, List<Counts>> {
    record Entry(int leg, int partition, Counts counts) {}

    private final TreeMap<Long, Counts> entries = new TreeMap<>();

    @Override
    public synchronized boolean isZero() {
        return entries.isEmpty();
    }

    @Override
    public Ledger copy() {
        Ledger copy = new Ledger();
        copy.merge(this);
        return copy;
    }

    @Override
    public Ledger copyAndReset() {
        return new Ledger();
    }

    @Override
    public synchronized void reset() {
        entries.clear();
    }

    @Override
    public synchronized void add(Entry entry) {
        entries.put((long) entry.leg() << Integer.SIZE | entry.partition(), entry.counts());
    }

    @Override
    public synchronized void merge(AccumulatorV2<Entry, List<Counts>> other) {
        synchronized (other) {
            entries.putAll(((Ledger) other).entries);
        }
    }

    @Override
    public synchronized List<Counts> value() {
        return List.copyOf(entries.values());
    }
}
