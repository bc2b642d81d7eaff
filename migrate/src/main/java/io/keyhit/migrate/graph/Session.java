package io.keyhit.migrate.graph;

import io.keyhit.migrate.export.Element;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The session that runs a mapping, with the workflow's changes to it. */
final class Session {
    private final List<Element> layers = new ArrayList<>();
    private final Properties properties = new Properties();
    private final List<String> notes = new ArrayList<>();

    Session(Repository repository, Repository.Found mapping) {
        List<Repository.Found> sessions = new ArrayList<>();
        for (Element folder : repository.folders()) {
            for (Element session : folder.descendants("SESSION")) {
                String name = session.get("MAPPINGNAME");
                if (name.endsWith(mapping.element().name())
                        || folder.first("SHORTCUT").exists()) {
                    Repository.Found run = repository.find(folder, "MAPPING", name, "");
                    if (run != null
                            && run.element().equals(mapping.element())
                            && run.folder().name().equals(mapping.folder().name())) {
                        sessions.add(new Repository.Found(folder, session));
                    }
                }
            }
        }
        if (sessions.isEmpty()) {
            notes.add(
                    "The export has no session for it, so the names of files and connections are made up, and load options are the defaults.");
        } else {
            follow(repository, sessions.get(0).folder(), sessions.get(0).element());
        }
        if (sessions.size() > 1) {
            notes.add("Several sessions run it: "
                    + sessions.stream().map(found -> found.element().name()).collect(Collectors.joining(", "))
                    + ". The job follows the first.");
        }
    }

    private void follow(Repository repository, Element folder, Element session) {
        layers.add(session);
        List<Element> tasks = folder.descendants("TASKINSTANCE").stream()
                .filter(task -> task.is("TASKNAME", session.name()) && task.is("TASKTYPE", "Session"))
                .toList();
        tasks.stream().limit(1).forEach(layers::add);
        if (tasks.size() > 1) {
            notes.add("Several tasks run the session " + session.name() + ". The job follows the first, "
                    + tasks.get(0).name() + ".");
        }
        Repository.Found config = repository.find(
                folder, "CONFIG", session.first("CONFIGREFERENCE").get("REFOBJECTNAME"), "");
        properties.add(config == null ? folder.first("CONFIG") : config.element());
        for (Element layer : layers) {
            properties.add(layer.first("CONFIGREFERENCE"));
            properties.add(layer);
            for (Element component : layer.all("SESSIONCOMPONENT")) {
                if (!component.get("TYPE").endsWith("variable assignment")
                        || !component.descendants("VALUEPAIR").isEmpty()) {
                    notes.add("The session's " + component.get("TYPE") + " (" + component.get("REFOBJECTNAME")
                            + ") is not part of the job.");
                }
            }
        }
        folder.all("WORKFLOW").stream()
                .filter(workflow ->
                        !tasks.isEmpty() && workflow.descendants("TASKINSTANCE").contains(tasks.get(0)))
                .limit(1)
                .forEach(workflow -> properties.add(workflow, "Parameter Filename"));
        if (!session.get("SORTORDER").matches("(?i)|Binary")) {
            notes.add("The session's sort order is " + session.get("SORTORDER")
                    + ". The job compares text by code point.");
        }
        if (!properties.get("Stop on errors", "0").equals("0")) {
            notes.add("The session stops on " + properties.get("Stop on errors")
                    + " errors. The job then publishes nothing.");
        }
    }

    /** The instances are by {@link Flattener#key}. */
    void override(Map<String, Instance> instances) {
        for (Element layer : layers) {
            for (String tag : List.of("SESSTRANSFORMATIONINST", "SESSIONEXTENSION")) {
                for (Element settings : layer.all(tag)) {
                    Instance instance = instances.get(
                            Flattener.key(settings.get("SINSTANCENAME"), settings.get("TRANSFORMATIONTYPE")));
                    if (instance != null) {
                        instance.override(settings);
                    }
                }
            }
        }
    }

    String name() {
        return layers.isEmpty() ? "" : layers.get(0).name();
    }

    Properties properties() {
        return properties;
    }

    List<String> notes() {
        return notes;
    }
}
