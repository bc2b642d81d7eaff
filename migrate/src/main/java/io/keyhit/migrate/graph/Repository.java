package io.keyhit.migrate.graph;

import io.keyhit.migrate.export.Element;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The folders of an export, in which definitions are found by name and through shortcuts. */
public final class Repository {
    /** A definition, with the folder in which the names within it have their meaning. */
    public record Found(Element folder, Element element) {}

    private final List<Element> folders;

    public Repository(Element root) {
        this.folders = root.descendants("FOLDER");
    }

    public List<Element> folders() {
        return folders;
    }

    public List<Found> mappings() {
        return folders.stream()
                .flatMap(folder -> folder.all("MAPPING").stream().map(mapping -> new Found(folder, mapping)))
                .toList();
    }

    /** The lookups in a mapping or a mapplet, with those of its mapplets. It need not be convertible. */
    public int lookupsIn(Found owner) {
        return lookupsIn(owner, new IdentityHashMap<>());
    }

    private int lookupsIn(Found owner, IdentityHashMap<Element, Integer> counted) {
        if (counted.putIfAbsent(owner.element(), 0) == null) {
            long count = 0;
            for (Element use : owner.element().all("INSTANCE")) {
                Found mapplet = use.is("TYPE", "MAPPLET") ? definitionOf(use, owner) : null;
                count += mapplet != null
                        ? lookupsIn(mapplet, counted)
                        : use.is("TRANSFORMATION_TYPE", Instance.LOOKUP) ? 1 : 0;
            }
            counted.put(owner.element(), (int) Math.min(count, Integer.MAX_VALUE));
        }
        return counted.getOrDefault(owner.element(), 0);
    }

    /** What an instance in a mapping or a mapplet stands for, or null if the export lacks it. */
    @Nullable
    Found definitionOf(Element use, Found owner) {
        String tag = use.get("TYPE");
        String name = use.get("TRANSFORMATION_NAME");
        Found own = use.is("REUSABLE", "YES") ? null : named(owner.folder(), owner.element(), tag, name, "");
        return own != null ? own : find(owner.folder(), tag, name, use.get("DBDNAME"));
    }

    @Nullable
    Found find(Element folder, String tag, String name, String database) {
        Found direct = named(folder, folder, tag, name, database);
        if (direct != null) {
            return direct;
        }
        for (Element shortcut : folder.all("SHORTCUT")) {
            if (shortcut.name().equals(name) && (shortcut.is("OBJECTTYPE", tag) || shortcut.is("OBJECTTYPE", ""))) {
                for (Element other : folders) {
                    Found shared =
                            named(other, other, tag, shortcut.get("REFOBJECTNAME"), shortcut.get("REFERENCEDDBD"));
                    if (shared != null && other.name().equals(shortcut.get("FOLDERNAME"))) {
                        return shared;
                    }
                }
            }
        }
        return null;
    }

    /** Sources of one name are told apart by their database. */
    private static @Nullable Found named(Element folder, Element owner, String tag, String name, String database) {
        return owner.children().stream()
                .filter(element -> element.tag().equals(tag) && element.name().equals(name))
                .min(Comparator.comparing(element -> !element.is("DBDNAME", database)))
                .map(element -> new Found(folder, element))
                .orElse(null);
    }
}
