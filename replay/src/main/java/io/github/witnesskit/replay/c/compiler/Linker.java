package io.github.witnesskit.replay.c.compiler;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.github.witnesskit.Property;
import io.github.witnesskit.replay.run.Instrumentation.Purpose;
import io.github.witnesskit.replay.run.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Compiles and links instrumented units, with the sanitizers that a property needs. */
public final class Linker {
  private static final Pattern UNDEFINED =
      Pattern.compile("undefined (?:reference to [`']|symbol: )([\\w$]+)");

  /** The linker gives the program the runtime's function for each of these. */
  private static final List<String> WRAPPED =
      Stream.of(
              each("", "abort __assert_fail malloc calloc realloc sem_wait"),
              each(
                  "pthread_",
                  "create join mutex_lock rwlock_rdlock rwlock_wrlock cond_wait cond_signal cond_broadcast"),
              each(
                  "__ubsan_handle_",
                  "add_overflow sub_overflow mul_overflow negate_overflow divrem_overflow"),
              each(
                  "__ubsan_handle_",
                  "shift_out_of_bounds out_of_bounds type_mismatch_v1 builtin_unreachable"),
              each("__ubsan_handle_", "vla_bound_not_positive float_cast_overflow invalid_builtin"),
              each("__asan_report_load", "1 2 4 8 16 _n"),
              each("__asan_report_store", "1 2 4 8 16 _n"))
          .flatMap(names -> names)
          .toList();

  private static final List<String> TEXT_TESTS = List.of("strcmp", "strncmp", "memcmp");

  /** The same in a search's build. AddressSanitizer has empty functions of these names. */
  private static final List<String> WRAPPED_FOR_SEARCH =
      Stream.of(
              TEXT_TESTS.stream(),
              each("__sanitizer_cov_trace_", "pc switch cmpf cmpd"),
              each("__sanitizer_cov_trace_cmp", "1 2 4 8"),
              each("__sanitizer_cov_trace_const_cmp", "1 2 4 8"))
          .flatMap(names -> names)
          .toList();

  /** Such as {@code /usr/bin/ld: 1.o:(.data+0x0): }, before what the linker has to say. */
  private static final Pattern PLACE_IN_OBJECT =
      Pattern.compile("^.*?\\([.\\w$]+\\+0x\\p{XDigit}+\\): ");

  /** The same for the first of two definitions, at the end of a message. */
  private static final Pattern FIRST_DEFINITION = Pattern.compile("; \\S+ first defined here$");

  private final Cc cc;
  private final Dialect dialect;
  private final int units;
  private final Set<String> defined;
  private final Property property;
  private final Purpose purpose;

  /** Takes the number of units, and the names that they define for each other. */
  public Linker(
      Cc cc, Dialect dialect, int units, Set<String> defined, Property property, Purpose purpose) {
    this.purpose = purpose;
    this.cc = cc;
    this.dialect = dialect;
    this.units = units;
    this.defined = defined;
    this.property = property;
  }

  /** Leaves an object file for each unit in the workspace. Returns the messages if it fails. */
  public List<String> compile(Workspace workspace, List<String> sources, Sanitizers sanitizers)
      throws IOException {
    // The compiler must not take the program's own abs for the one that it knows.
    String builtins =
        defined.stream()
            .filter(name -> !name.startsWith("__builtin_"))
            .map(name -> "-fno-builtin-" + name + "\n")
            .collect(joining());
    workspace.write("builtins", builtins.getBytes(ISO_8859_1));
    List<String> arguments =
        new ArrayList<>(List.of("-c", "-undef", "-fvisibility=hidden", "@../builtins"));
    // A driver's assembler code has absolute addresses.
    arguments.add("-fno-pie");
    // "char a[n];" must not reach over the end of the stack into other memory.
    arguments.add("-fstack-clash-protection");
    arguments.add(sources.size() > 1 ? "-fcommon" : "-fno-common");
    arguments.add(sanitizers.compilerOption(property));
    if (dialect == Dialect.GCC && Sanitizers.checksBounds(property)) {
      // Or GCC would not check "p->a[i]" if a is the last member of its struct.
      arguments.add("-fsanitize=bounds-strict");
    }
    if (dialect == Dialect.CLANG && purpose == Purpose.SEARCH) {
      // Or Clang would leave out some blocks, even all of "while (1) {}".
      arguments.add("-fsanitize-coverage=no-prune");
    }
    if (purpose == Purpose.SEARCH) {
      arguments.add("-fsanitize-coverage=trace-pc,trace-cmp");
      TEXT_TESTS.forEach(name -> arguments.add("-fno-builtin-" + name));
    }
    for (int i = 0; i < sources.size(); i++) {
      arguments.add(workspace.write(i + ".c", sources.get(i).getBytes(ISO_8859_1)).toString());
    }
    return cc.run(workspace, arguments);
  }

  /**
   * Links what was compiled in a workspace with the runtime's library and a source of stubs, which
   * may be empty. Returns the messages if it fails.
   */
  public List<String> link(Workspace workspace, Path runtime, Sanitizers sanitizers, String stubs)
      throws IOException {
    List<String> arguments = linkArguments(runtime, sanitizers);
    if (!stubs.isEmpty()) {
      arguments.add(0, workspace.write("stubs.c", stubs.getBytes(UTF_8)).toString());
    }
    return cc.run(workspace, arguments).stream()
        .map(line -> PLACE_IN_OBJECT.matcher(line).replaceFirst(""))
        .map(line -> FIRST_DEFINITION.matcher(line).replaceFirst(""))
        .toList();
  }

  /** The program that was linked in a workspace. */
  public static byte[] program(Workspace workspace) throws IOException {
    return Files.readAllBytes(workspace.home().resolve("program"));
  }

  private List<String> linkArguments(Path runtime, Sanitizers sanitizers) {
    List<String> arguments =
        new ArrayList<>(List.of("-o", "program", "-no-pie", "-Wl,-z,now", "-Wl,-rpath,$ORIGIN"));
    if (sanitizers == Sanitizers.WITH_ADDRESSES) {
      arguments.add("-fsanitize=address");
    }
    List<String> wrapped = new ArrayList<>(WRAPPED);
    if (purpose == Purpose.SEARCH) {
      wrapped.addAll(WRAPPED_FOR_SEARCH);
    }
    wrapped.stream()
        .filter(name -> !defined.contains(name))
        .forEach(name -> arguments.add("-Wl,--wrap=" + name));
    IntStream.range(0, units).forEach(i -> arguments.add(i + ".o"));
    arguments.addAll(List.of(runtime.toString(), "-lm", "-pthread"));
    return arguments;
  }

  /** The names that the linker has missed, by its messages. */
  public static List<String> undefinedNames(List<String> errors) {
    return errors.stream()
        .flatMap(line -> UNDEFINED.matcher(line).results())
        .map(found -> found.group(1))
        .filter(name -> !name.equals("main"))
        .toList();
  }

  private static Stream<String> each(String prefix, String names) {
    return Stream.of(names.split(" ", -1)).map(name -> prefix + name);
  }
}
