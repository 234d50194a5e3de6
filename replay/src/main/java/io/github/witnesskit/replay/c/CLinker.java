package io.github.witnesskit.replay.c;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.github.witnesskit.Property;
import io.github.witnesskit.replay.run.Workspace;
import io.github.witnesskit.source.CExpansion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Compiles and links instrumented units, with the sanitizers that a property needs. */
final class CLinker {
  private static final Pattern UNDEFINED =
      Pattern.compile("undefined (?:reference to [`']|symbol: )([\\w$]+)");

  /** The linker gives the program the runtime's function for each of these. */
  private static final List<String> WRAPPED =
      Stream.of(
              each("", "abort __assert_fail malloc calloc realloc free sem_wait"),
              each(
                  "pthread_",
                  "create join mutex_lock rwlock_rdlock rwlock_wrlock cond_wait cond_signal cond_broadcast"),
              each(
                  "__ubsan_handle_",
                  "add_overflow sub_overflow mul_overflow negate_overflow divrem_overflow"),
              each(
                  "__ubsan_handle_",
                  "shift_out_of_bounds out_of_bounds type_mismatch_v1 builtin_unreachable"),
              each("__ubsan_handle_", "vla_bound_not_positive float_cast_overflow"),
              each("__asan_report_load", "1 2 4 8 16 _n"),
              each("__asan_report_store", "1 2 4 8 16 _n"))
          .flatMap(names -> names)
          .toList();

  private final Cc cc;
  private final List<CExpansion> units;
  private final CLibrary library;
  private final Property property;

  CLinker(Cc cc, List<CExpansion> units, CLibrary library, Property property) {
    this.cc = cc;
    this.units = units;
    this.library = library;
    this.property = property;
  }

  static boolean isMemorySafety(Property property) {
    return property.has(Property.Kind.VALID_DEREF)
        || property.has(Property.Kind.VALID_FREE)
        || property.has(Property.Kind.VALID_MEMTRACK);
  }

  /**
   * Returns the compiler's messages if it fails.
   *
   * @param addresses whether AddressSanitizer is to watch each access
   */
  List<String> compile(Workspace workspace, List<String> sources, boolean addresses)
      throws IOException {
    // The compiler must not take the program's own abs for the one that it knows.
    String builtins =
        library.defined.stream().map(name -> "-fno-builtin-" + name + "\n").collect(joining());
    workspace.write("builtins", builtins.getBytes(ISO_8859_1));
    List<String> arguments =
        new ArrayList<>(List.of("-c", "-undef", "-fvisibility=hidden", "@../builtins"));
    arguments.add(sources.size() > 1 ? "-fcommon" : "-fno-common");
    arguments.add(
        "-fsanitize=signed-integer-overflow,integer-divide-by-zero,shift,vla-bound,float-cast-overflow,unreachable"
            + (addresses ? ",address" : "")
            // These also report an address that is computed and not used.
            + (isMemorySafety(property) ? "" : ",bounds"));
    for (int i = 0; i < sources.size(); i++) {
      arguments.add(workspace.write(i + ".c", sources.get(i).getBytes(ISO_8859_1)).toString());
    }
    return cc.run(workspace, arguments);
  }

  /** Links what was compiled in a workspace. */
  byte[] link(Workspace workspace, byte[] runtime, boolean addresses, CTables tables)
      throws IOException {
    List<String> arguments =
        new ArrayList<>(List.of("-o", "program", "-Wl,-z,now", "-Wl,-rpath,$ORIGIN"));
    arguments.addAll(addresses ? List.of("-fsanitize=address") : List.of());
    WRAPPED.stream()
        .filter(name -> !library.defined.contains(name))
        .forEach(name -> arguments.add("-Wl,--wrap=" + name));
    IntStream.range(0, units.size()).forEach(i -> arguments.add(i + ".o"));
    arguments.addAll(
        List.of(workspace.write(CRuntime.FILE, runtime).toString(), "-lm", "-pthread"));
    Set<String> missing = new TreeSet<>();
    for (List<String> errors = cc.run(workspace, arguments);
        !errors.isEmpty();
        errors = cc.run(workspace, arguments)) {
      boolean first = missing.isEmpty();
      List<String> names =
          errors.stream()
              .flatMap(line -> UNDEFINED.matcher(line).results())
              .map(found -> found.group(1))
              .filter(name -> !name.equals("main"))
              .toList();
      if (!missing.addAll(names)) {
        throw cc.failure(errors);
      }
      String stubs = CRuntime.resource("probes.h") + CSupport.stubs(missing, units, tables);
      Path source = workspace.write("stubs.c", stubs.getBytes(UTF_8));
      if (first) {
        arguments.add(0, source.toString());
      }
    }
    return Files.readAllBytes(workspace.home().resolve("program"));
  }

  private static Stream<String> each(String prefix, String names) {
    return Stream.of(names.split(" ", -1)).map(name -> prefix + name);
  }
}
