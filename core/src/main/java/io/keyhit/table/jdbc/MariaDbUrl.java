package io.keyhit.table.jdbc;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A MariaDB or MySQL URL as MariaDB's driver takes it. That driver ignores some of MySQL's options for TLS and refuses others, so
 * they are translated.
 *
 * @param prefersTls whether the URL asks for TLS where the server has it and for plain text elsewhere, as one does that says nothing
 */
record MariaDbUrl(String text, boolean prefersTls) {
    private static final Set<String> TRANSLATED = Set.of("sslmode", "requiressl", "verifyservercertificate");

    static MariaDbUrl of(String written) {
        String[] addressAndOptions =
                written.replaceFirst("^jdbc:mysql:", "jdbc:mariadb:").split("\\?", 2);
        Map<String, String> options = new HashMap<>();
        StringJoiner kept = new StringJoiner("&", "?", "").setEmptyValue("");
        for (String option : addressAndOptions.length > 1 ? addressAndOptions[1].split("&", -1) : new String[0]) {
            String[] nameAndValue = option.toLowerCase(Locale.ROOT).split("=", 2);
            options.put(nameAndValue[0], nameAndValue.length > 1 ? nameAndValue[1] : "true");
            if (!TRANSLATED.contains(nameAndValue[0])) {
                kept.add(option);
            }
        }
        String mode = sslMode(options);
        if (!mode.isEmpty() && !mode.equals("preferred")) {
            kept.add("sslMode=" + mode);
        }
        return new MariaDbUrl(addressAndOptions[0] + kept, mode.equals("preferred"));
    }

    /** Empty where the driver reads the other options rightly by itself. */
    private static String sslMode(Map<String, String> options) {
        String named = options.get("sslmode");
        if (named != null) {
            return switch (named) {
                case "disabled" -> "disable";
                case "required" -> "trust";
                case "verify_ca" -> "verify-ca";
                case "verify_identity" -> "verify-full";
                default -> named;
            };
        }
        boolean verifies = isOn(options.get("verifyservercertificate"));
        if (options.containsKey("usessl")) {
            boolean waivesCheck = options.containsKey("verifyservercertificate") && !verifies;
            return isOn(options.get("usessl")) && waivesCheck ? "trust" : "";
        }
        if (verifies || isOn(options.get("requiressl"))) {
            return verifies ? "verify-ca" : "trust";
        }
        if (options.containsKey("localsocket") || options.containsKey("pipe")) {
            return "disable";
        }
        boolean namesCertificate =
                options.keySet().stream().anyMatch(name -> name.matches("serversslcert|trust(store|certificate).*"));
        return namesCertificate ? "verify-full" : "preferred";
    }

    private static boolean isOn(@Nullable String value) {
        return value != null && value.matches("true|yes|1");
    }
}
