package io.keyhit.error;

/** A file that Keyhit wrote no longer holds what was written. Nothing that was read from the damaged part has been used. */
public final class DamagedFile extends KeyhitException {
    /** The finding is the rest of a sentence that starts with the file's name. */
    public DamagedFile(String name, String finding) {
        super(Owner.DATA, name + " " + finding, null);
    }
}
