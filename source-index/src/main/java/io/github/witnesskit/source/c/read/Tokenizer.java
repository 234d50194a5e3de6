package io.github.witnesskit.source.c.read;

import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceLimits;
import io.github.witnesskit.source.SourceText;
import io.github.witnesskit.source.Sources;
import io.github.witnesskit.source.c.lex.CLexer;
import io.github.witnesskit.source.c.lex.CLexer.Kind;
import io.github.witnesskit.source.c.lex.StringLiterals;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reads the tokens and directives of a file, and those of the task's headers that it includes. */
final class Tokenizer {
  /** Headers of C and POSIX, whose macros call no function of a task. */
  private static final String SYSTEM_HEADERS =
      " assert.h ctype.h errno.h fcntl.h fenv.h float.h inttypes.h limits.h malloc.h math.h"
          + " pthread.h semaphore.h setjmp.h signal.h stdarg.h stdatomic.h stdbool.h stddef.h"
          + " stdint.h stdio.h stdlib.h string.h threads.h time.h unistd.h wchar.h alloca.h ";

  /** See {@link Unit#hasUnknownHeader}. */
  boolean hasUnknownHeader;

  private record Inclusion(SourceFile file, CLexer lexer) {}

  /** What a token takes in a usual source, with its share of the constructs. */
  private static final int HEAP_PER_TOKEN = 60;

  final Tokens tokens = new Tokens();
  final Brackets brackets = new Brackets(tokens);

  /** The offsets of the directives that may leave out code, or bring in some. */
  final NavigableSet<Integer> seams = new TreeSet<>();

  private final long mostTokens = Runtime.getRuntime().maxMemory() / HEAP_PER_TOKEN;
  private final SourceFile file;
  private final SourceText text;
  private final Sources sources;
  private final NameTable names;
  private final CLexer own;
  private final Deque<Inclusion> inputs = new ArrayDeque<>();
  private final Set<SourceFile> included = new HashSet<>();
  private final Map<String, String> spellings = new HashMap<>();

  Tokenizer(SourceFile file, SourceText text, Sources sources, NameTable names) {
    this.file = file;
    this.text = text;
    this.sources = sources;
    this.names = names;
    own = new CLexer(text.content());
  }

  void read() throws SourceException {
    if (file.name().endsWith(".h")) {
      names.openFrom(0); // It sees the names of whatever includes it.
    }
    included.add(file);
    inputs.push(new Inclusion(file, own));
    while (!inputs.isEmpty()) {
      CLexer lexer = inputs.element().lexer;
      if (!lexer.nextLive()) {
        inputs.pop();
      } else if (lexer.kind() == Kind.DIRECTIVE) {
        directive(lexer.directive());
      } else {
        token(lexer);
      }
    }
    brackets.finish();
  }

  private void token(CLexer lexer) throws SourceException {
    if (tokens.size() > mostTokens) {
      throw SourceLimits.exceedsHeap(file);
    }
    // The token of a header has an empty range, at the #include.
    int end = lexer == own ? own.end() : own.start();
    int index = tokens.add(spelling(lexer), own.start(), end);
    if (lexer.nesting() < 0) {
      brackets.close(index);
    } else if (lexer.nesting() > 0) {
      brackets.open(index);
      if (brackets.deepest() > SourceLimits.C_DEPTH) {
        Position at = text.position(own.start());
        throw SourceLimits.exceeded(
            file.name(), at, "the nesting", SourceLimits.C_DEPTH, "brackets");
      }
    }
  }

  /** Equal tokens share one string. */
  private String spelling(CLexer lexer) {
    if (lexer.kind() != Kind.WORD && lexer.kind() != Kind.PUNCTUATOR) {
      return Tokens.LITERAL;
    }
    String text = lexer.symbol() == 0 ? lexer.text() : String.valueOf(lexer.symbol());
    String known = spellings.putIfAbsent(text, text);
    if (known != null) {
      return known;
    }
    names.mention(text);
    return text;
  }

  private void directive(CLexer directive) {
    String name = directive.text();
    directive.next();
    if (isSeam(name)) {
      seams.add(own.start());
    }
    switch (name) {
      case "if", "ifdef", "ifndef" -> brackets.beginIf();
      case "else", "elif", "elifdef", "elifndef" -> brackets.beginElse();
      case "endif" -> brackets.endIf();
      case "define" -> names.define(new Macro(directive), own.start());
      case "undef" -> names.macros.undefine(directive.text(), own.start());
      case "include", "include_next" -> include(directive);
      default -> {}
    }
  }

  /** The {@code e} is that of {@code #else}, {@code #elif}, {@code #endif} and {@code #embed}. */
  private static boolean isSeam(String directive) {
    return directive.startsWith("if")
        || directive.startsWith("e")
        || directive.startsWith("include");
  }

  /** Each header is read once, as if it had an include guard. */
  private void include(CLexer directive) {
    boolean quoted = directive.kind() == Kind.STRING;
    String angled = quoted ? "" : angledName(directive);
    SourceFile header = quoted ? header(directive.text()) : angledHeader(angled);
    if (header == null && !isSystemHeader(angled)) {
      hasUnknownHeader = true;
    }
    if (header == null || !quoted) {
      names.openFrom(own.start()); // For <a.h>, the compiler may find another file first.
    }
    try {
      if (header != null && included.add(header)) {
        inputs.push(new Inclusion(header, new CLexer(header.text().content())));
      }
    } catch (SourceException e) {
      // Whoever needs the header itself meets the problem, and reports it.
      names.openFrom(own.start());
    }
  }

  /** The {@code a.h} of {@code <a.h>}; empty if a macro gives the name. */
  private static String angledName(CLexer directive) {
    if (directive.symbol() != '<') {
      return "";
    }
    StringBuilder name = new StringBuilder();
    while (directive.next() && directive.symbol() != '>') {
      name.append(directive.text());
    }
    return name.toString();
  }

  private static boolean isSystemHeader(String name) {
    return name.startsWith("sys/") || SYSTEM_HEADERS.contains(" " + name + " ");
  }

  private @Nullable SourceFile angledHeader(String name) {
    SourceFile header = name.isEmpty() ? null : sources.named(name).orElse(null);
    if (header == null) {
      return null;
    }
    // The a.h of the task is not <sys/a.h>.
    return ("/" + header.name()).endsWith("/" + name) ? header : null;
  }

  private @Nullable SourceFile header(String literal) {
    String name = StringLiterals.value(literal);
    String includer = inputs.element().file.name();
    Optional<SourceFile> beside =
        sources.named(includer.substring(0, includer.lastIndexOf('/') + 1) + name);
    if (beside.isPresent()) {
      return beside.get();
    }
    return sources.named(name).orElse(null);
  }
}
