package io.keyhit.table.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UrlSecretsTest {
    /** Each password stands between angle brackets. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:h2:tcp://host:9092/./db;USER=me@corp",
                "jdbc:h2:tcp://host:${PORT}/db;USER=me@corp;PASSWORD=<a@b>",
                "jdbc:h2:./db;PASSWORD=<left&right>;SCHEMA=A",
                "jdbc:h2:./db;PASSWORD=<left\\;right>;SCHEMA=A",
                "jdbc:h2:file:dir/a@b",
                "jdbc:postgresql://host:5432/db?user=me@corp&password=<left;right>&currentSchema=a",
                "jdbc:postgresql://[::1]:5432/db?sslpassword=<a,b>&user=me@corp",
                "jdbc:mariadb://one:3306,two:3306/db?user=me@corp",
                "jdbc:mysql://me:<p@ss>@host:3306/db?tag=a@b",
                "jdbc:mysql://me:<a/b;c>@host/db",
                "jdbc:mysql://(host=a,password=<secret>)/db",
                "jdbc:sqlserver://host:1433;user=me@corp;password={<a;b}}>};databaseName=x",
                "jdbc:db2://host:50000/db:user=me@corp;password=<a&b>;",
                "jdbc:oracle:thin:scott/<ti@ger>@//host:1521/service",
                "jdbc:oracle:thin:@//host:1521/service?user=me@corp"
            })
    void findsEachPasswordWholeAndNothingElse(String marked) {
        assertThat(UrlSecrets.replace(marked.replaceAll("[<>]", ""), secret -> "<" + secret + ">"))
                .isEqualTo(marked);
    }
}
