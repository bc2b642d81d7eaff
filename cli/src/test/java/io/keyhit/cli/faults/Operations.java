package io.keyhit.cli.faults;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** What one run asks of its files or its databases. Each operation may be made to fail. Any thread may call it. */
final class Operations {
    /**
     * An operation is known by its origin and its turn among those from there, which threads disturb less than its number in the run.
     *
     * @param subject the name of its file, without the random part, or of its JDBC interface
     * @param turn from 1
     */
    record Operation(String name, String subject, String callers, int turn) {
        Operation firstOfItsKind() {
            return new Operation(name, subject, callers, 1);
        }
    }

    private static final int CALLERS = 2;

    private final Predicate<Operation> fault;
    private final Map<Operation, Integer> turns = new HashMap<>();
    private final List<Operation> all = new ArrayList<>();
    private final List<Operation> failed = new ArrayList<>();
    private final Map<Object, String> open = new ConcurrentHashMap<>();

    /** {@code fault} is asked before each operation whether that fails. */
    Operations(Predicate<Operation> fault) {
        this.fault = fault;
    }

    /** Notes an operation that is about to be done, and says whether it is to fail. */
    boolean fails(String name, String subject) {
        Operation operation = note(new Operation(name, subject, callers(), 1));
        boolean fails = fault.test(operation);
        if (fails) {
            synchronized (this) {
                failed.add(operation);
            }
        }
        return fails;
    }

    private synchronized Operation note(Operation kind) {
        Operation operation =
                new Operation(kind.name(), kind.subject(), kind.callers(), turns.merge(kind, 1, Integer::sum));
        all.add(operation);
        return operation;
    }

    private static String callers() {
        return StackWalker.getInstance()
                .walk(frames -> frames.filter(frame -> frame.getClassName().startsWith("io.keyhit.")
                                && !frame.getClassName().startsWith(Operations.class.getPackageName()))
                        .limit(CALLERS)
                        .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
                        .collect(joining(" < ")));
    }

    synchronized List<Operation> all() {
        return List.copyOf(all);
    }

    synchronized List<Operation> failed() {
        return List.copyOf(failed);
    }

    void opened(Object handle) {
        open.put(handle, callers());
    }

    void closed(Object handle) {
        open.remove(handle);
    }

    /** Who has opened the files and connections that are not closed. */
    List<String> leftOpen() {
        return List.copyOf(open.values());
    }
}
