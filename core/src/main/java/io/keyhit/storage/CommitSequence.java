package io.keyhit.storage;

import io.keyhit.error.KeyhitException;
import io.keyhit.error.KeyhitException.Owner;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The commits and renames of one run, made one after another. No lock is held during one, so another thread can learn
 * what is done even if a database or a disk never answers.
 */
public final class CommitSequence {
    /** Puts a file in place. */
    record Rename(PendingFile file) implements Commit {
        @Override
        public String name() {
            return file.name();
        }

        @Override
        public void commit() {
            file.publish();
        }
    }

    private final List<PendingFile> kept = new ArrayList<>();
    private List<Commit> parts = List.of();
    private int done;
    private boolean begun;
    private boolean forbidden;
    private @Nullable KeyhitException partialEnd;

    /** Lets no sequence begin. Returns false if it is too late for that. */
    public synchronized boolean forbid() {
        forbidden = true;
        return !begun;
    }

    synchronized void requireAllowed() {
        if (forbidden) {
            throw KeyhitException.stopped();
        }
    }

    void run(List<Commit> inOrder) {
        synchronized (this) {
            // Ctrl-C also ends the program that feeds a run, whose input then looks complete.
            requireAllowed();
            begun = true;
            parts = inOrder;
        }
        for (Commit part : inOrder) {
            try {
                part.commit();
            } catch (RuntimeException | Error e) {
                KeyhitException partial = afterFailure(Commit.explained(e));
                if (partial == null) {
                    throw e;
                }
                throw partial;
            }
            advance();
        }
    }

    private synchronized void advance() {
        if (partialEnd != null) {
            throw partialEnd;
        }
        done++;
    }

    /** Null if nothing has changed. */
    private synchronized @Nullable KeyhitException afterFailure(KeyhitException cause) {
        boolean inDoubt = cause.owner() == Owner.PARTLY_PUBLISHED;
        if (partialEnd == null && (done > 0 || inDoubt)) {
            // A database that is in doubt has said so itself.
            partialEnd = listing(cause.getMessage(), inDoubt ? done + 1 : done, cause);
        }
        return partialEnd;
    }

    /**
     * Ends the sequence at the part that is under way, for a process that cannot wait for it.
     *
     * @return what is done and what is not, after {@code cause}; or null if all is done
     */
    public synchronized @Nullable KeyhitException giveUp(String cause) {
        if (partialEnd == null && done < parts.size()) {
            Commit stuck = parts.get(done);
            partialEnd = listing(
                    cause + "\n  " + stuck.name() + " may or may not be "
                            + (stuck instanceof Rename ? "in place" : "committed")
                            + ". Look at it before you run the job again.",
                    done + 1,
                    null);
        }
        return partialEnd;
    }

    /** Lists the parts that are done, and those from {@code firstUndone} on, whose files it keeps. */
    private KeyhitException listing(String start, int firstUndone, @Nullable Throwable cause) {
        StringBuilder message = new StringBuilder(start);
        for (Commit part : parts.subList(0, done)) {
            message.append("\n  ")
                    .append(part.name())
                    .append(part instanceof Rename ? " is in place" : " is committed");
        }
        for (Commit part : parts.subList(firstUndone, parts.size())) {
            message.append("\n  ").append(part.name());
            if (part instanceof Rename(PendingFile file)) {
                kept.add(file);
                message.append(" is finished, and kept as ").append(file.keep());
            } else {
                message.append(" is unchanged");
            }
        }
        return new KeyhitException(Owner.PARTLY_PUBLISHED, message.toString(), cause);
    }

    /** Whether the database is known to have committed. */
    public synchronized boolean isDone(Commit database) {
        return parts.subList(0, done).stream().anyMatch(database::equals);
    }

    /** Whether the file is known to be in place. */
    public synchronized boolean isInPlace(Output output) {
        for (Commit part : parts.subList(0, done)) {
            if (part instanceof Rename(PendingFile file) && file.equals(output)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the file is in place or kept, and so must not be discarded. */
    synchronized boolean hasSettled(PendingFile file) {
        return isInPlace(file) || kept.contains(file);
    }
}
