package io.keyhit;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.GeneralCodingRules;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final List<String> PACKAGES = Stream.of(
                    "error",
                    "data",
                    "value",
                    "flow",
                    "storage",
                    "table",
                    "job",
                    "expression",
                    "expression.function",
                    "table.file",
                    "table.jdbc",
                    "table.jdbc.load",
                    "index",
                    "lookup",
                    "step",
                    "strategy",
                    "cache",
                    "dynamic",
                    "pushdown",
                    "plan.setup",
                    "plan.bind",
                    "plan.keep",
                    "plan",
                    "profile",
                    "run",
                    "")
            .map(name -> name.isEmpty() ? "io.keyhit" : "io.keyhit." + name)
            .toList();

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.keyhit");

    @Test
    void everyPackageHasItsPlace() {
        assertThat(CLASSES.stream().map(JavaClass::getPackageName).distinct())
                .containsExactlyInAnyOrderElementsOf(PACKAGES);
    }

    @Test
    void aPackageUsesOnlyThoseBeforeIt() {
        for (int i = 0; i < PACKAGES.size() - 1; i++) {
            String[] later = PACKAGES.subList(i + 1, PACKAGES.size()).toArray(String[]::new);
            noClasses()
                    .that()
                    .resideInAPackage(PACKAGES.get(i))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(later)
                    .check(CLASSES);
        }
    }

    @Test
    void theIndexKnowsNoPolicyAndNoFormat() {
        noClasses()
                .that()
                .resideInAPackage("io.keyhit.index")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.keyhit.job", "io.keyhit.table..", "io.keyhit.expression..")
                .check(CLASSES);
    }

    @Test
    void theEngineNeverPrintsOrExits() {
        GeneralCodingRules.NO_CLASSES_SHOULD_ACCESS_STANDARD_STREAMS.check(CLASSES);
        noClasses().should().callMethod(System.class, "exit", int.class).check(CLASSES);
    }
}
