package io.keyhit.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** What a cache keeps of a text that it need only recognize, and that may hold a secret. */
public final class Digest {
    private Digest() {}

    /** The SHA-256 of the text's UTF-8, in hexadecimal. */
    public static String of(String text) {
        return HexFormat.of().formatHex(start().digest(text.getBytes(UTF_8)));
    }

    public static MessageDigest start() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every Java has SHA-256", e);
        }
    }
}
