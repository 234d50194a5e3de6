package io.github.witnesskit.replay.c.expansion;

import io.github.witnesskit.replay.c.expansion.Expansion.Restricted;
import io.github.witnesskit.replay.c.expansion.Variable.Storage;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.c.read.DeclarationListener;
import io.github.witnesskit.source.c.read.DeclarationListener.Declaration;
import io.github.witnesskit.source.c.read.DeclaredType;
import io.github.witnesskit.source.c.read.Tokens;
import io.github.witnesskit.source.c.read.UnitReader;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The variables and functions that a preprocessed text declares. */
final class Variables implements DeclarationListener {
  /** By the offsets after their declarators. */
  final NavigableMap<Integer, Variable> all = new TreeMap<>();

  /** The names that have a definition outside functions. */
  final Set<String> defined = new HashSet<>();

  /** The definitions of the functions, by their names. */
  final Map<String, Variable> functions = new HashMap<>();

  /** The closed constants of enums, by the offsets after their names. */
  final Map<Integer, Constant> constants = new HashMap<>();

  /** The functions and static variables that have a declaration which is not closed. */
  final Set<String> oddlyDeclared = new HashSet<>();

  final Set<String> neverReturning = new HashSet<>();

  /** The names that are declared both {@code extern} and thread-local. */
  final Set<String> threadLocals = new HashSet<>();

  private static final Set<String> INLINE = Set.of("inline", "__inline", "__inline__");
  private static final Set<String> NO_RETURN = Set.of("_Noreturn", "noreturn", "__noreturn__");

  private static final Set<String> THREAD_LOCAL = Set.of("_Thread_local", "__thread");
  private static final Set<String> RESTRICT = Set.of("restrict", "__restrict", "__restrict__");

  private final UnitReader reader;
  private final Tokens tokens;

  Variables(UnitReader reader) {
    this.reader = reader;
    tokens = reader.tokens();
  }

  @Override
  public void declared(Declaration declaration) {
    Set<String> specifiers = specifiers(declaration);
    String name = declaration.name();
    if (name.isEmpty() || specifiers.contains("__label__")) {
      return;
    }
    Variable variable = new Variable(name, declaration.type(), declaration.endOffset());
    variable.first = declaration.firstToken();
    variable.from = declaration.ownToken();
    variable.next = declaration.nextToken();
    variable.statement = declaration.statement().orElse(null);
    variable.storage = storage(declaration, specifiers);
    if (hasInitializer(declaration)) {
      variable.valueFrom = declaration.nextToken() + 1;
      variable.valueTo = declaration.endToken();
    }
    if (variable.storage != Storage.ELSEWHERE && variable.statement == null) {
      defined.add(name);
      variable.isExported = !specifiers.contains("static");
    }
    if (declaration.type().isFunction() && saysNoReturn(declaration)) {
      neverReturning.add(name);
    }
    if (specifiers.contains("extern") && !Collections.disjoint(specifiers, THREAD_LOCAL)) {
      threadLocals.add(name);
    }
    if (declaration.hasBody()) {
      functions.put(name, variable);
      if (!isPlainDefinition(declaration, specifiers)) {
        oddlyDeclared.add(name);
      }
    }
    all.put(variable.end, variable);
  }

  /** The words outside brackets from the start up to the declarator, or to the first comma. */
  private Set<String> specifiers(Declaration declaration) {
    Set<String> words = new HashSet<>();
    int at = declaration.firstToken();
    while (at < declaration.ownToken() && !tokens.is(at, ",")) {
      words.add(tokens.text(at));
      at = tokens.after(at);
    }
    return words;
  }

  private Storage storage(Declaration declaration, Set<String> specifiers) {
    if (declaration.type().isFunction()) {
      return declaration.hasBody() ? Storage.STATIC : Storage.ELSEWHERE;
    }
    if (specifiers.contains("extern") && !hasInitializer(declaration)) {
      return Storage.ELSEWHERE;
    }
    boolean isInBlock = declaration.statement().isPresent() && !declaration.hasBody();
    return isInBlock && !specifiers.contains("static") ? Storage.AUTOMATIC : Storage.STATIC;
  }

  private boolean hasInitializer(Declaration declaration) {
    return tokens.is(declaration.nextToken(), "=");
  }

  private boolean saysNoReturn(Declaration declaration) {
    return IntStream.range(declaration.firstToken(), declaration.nextToken())
        .anyMatch(token -> NO_RETURN.contains(tokens.text(token)));
  }

  @Override
  public void parameter(String function, String name, DeclaredType type, int end) {
    Variable parameter = new Variable(name, type, end);
    parameter.isOfMain = function.equals("main");
    all.put(end, parameter);
  }

  /** Not one in K&amp;R style, in a block, or that a compiler may replace by its own. */
  private boolean isPlainDefinition(Declaration function, Set<String> specifiers) {
    boolean mayBeReplaced =
        function.name().startsWith("__builtin_")
            || (specifiers.contains("extern") && !Collections.disjoint(specifiers, INLINE));
    return !mayBeReplaced && function.statement().isEmpty() && tokens.is(function.nextToken(), "{");
  }

  /** The parameter of this name at the start of a body, if it is written {@code *restrict name}. */
  Optional<Restricted> restricted(String name, int body) {
    Variable parameter = named(name, body);
    if (parameter == null) {
      return Optional.empty();
    }
    int beforeName = tokens.indexAt(parameter.end) - 2;
    if (!RESTRICT.contains(tokens.text(beforeName))) {
      return Optional.empty();
    }
    boolean pointsToConst = false;
    for (int at = beforeName; at > 0 && !tokens.isEither(at, ",", "("); at--) {
      pointsToConst |= tokens.is(at, "const");
    }
    return Optional.of(new Restricted(name, pointsToConst));
  }

  /** The automatic variables of a declaration, without those of a block in its initialisers. */
  List<Variable> automaticOf(Construct.Statement declaration) {
    return all.subMap(declaration.startOffset(), declaration.endOffset()).values().stream()
        .filter(variable -> variable.storage == Storage.AUTOMATIC)
        .filter(variable -> declaration.equals(variable.statement))
        .toList();
  }

  /** Null for an enum's constant, and for a name that is not declared. */
  @Nullable Variable named(String name, int offset) {
    return all.get(reader.names().declarationOf(name, offset));
  }

  /** Whether a name stands for a function or variable that the text does not define. */
  boolean isOutside(String name, int offset) {
    if (defined.contains(name)) {
      return false;
    }
    Variable variable = named(name, offset);
    if (variable == null) {
      return reader.names().declarationOf(name, offset) < 0;
    }
    return variable.storage == Storage.ELSEWHERE;
  }
}
