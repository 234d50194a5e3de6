package io.github.witnesskit.source.c.read;

import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceLimits;
import io.github.witnesskit.source.SourceText;
import io.github.witnesskit.source.Sources;
import io.github.witnesskit.source.c.read.CConstruct.CStatement;
import io.github.witnesskit.source.c.read.CConstruct.Home;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One reading of a C file. It accepts any text. The readers of declarations, statements and
 * expressions call each other as C's grammar does, and share what is here: the tokens, the names so
 * far, and the function and statement that they are in.
 */
public final class UnitReader {
  /** Each level of brackets takes some stack. Deeper files are read on a thread that has enough. */
  private static final int DEPTH_FOR_ANY_STACK = 50;

  private static final long STACK_BYTES = 4096L * SourceLimits.C_DEPTH;

  final Tokens tokens;
  final NameTable names;
  final DeclarationReader declarations;
  final DeclaratorReader declarators;
  final SpecifierReader specifiers;
  final StatementReader statements;
  final ExpressionReader expressions;
  final CallReader calls;
  final Map<Integer, Construct.Call> possibleMacros = new HashMap<>();

  /** That of the function that is being read. */
  Home home;

  /** The innermost statement that is being read. There is none outside functions. */
  @Nullable CStatement statement;

  @Nullable DeclarationListener listener;

  private final List<Construct> found = new ArrayList<>();
  private final NavigableSet<Integer> seams;
  private final int depth;
  private final boolean hasUnknownHeader;

  private UnitReader(Tokenizer tokenizer, Home home) {
    this.home = home;
    tokens = tokenizer.tokens;
    seams = tokenizer.seams;
    hasUnknownHeader = tokenizer.hasUnknownHeader;
    depth = tokenizer.brackets.deepest();
    names = home.names();
    declarations = new DeclarationReader(this, tokens);
    declarators = new DeclaratorReader(this, tokens);
    specifiers = new SpecifierReader(this, tokens);
    statements = new StatementReader(this, tokens);
    expressions = new ExpressionReader(this, tokens);
    calls = new CallReader(this, tokens);
  }

  /**
   * Finds the tokens of a text, and of the headers among the sources that it includes.
   *
   * @param text that of the file, or what a preprocessor has made of it
   * @throws SourceException if it is past a limit
   */
  public static UnitReader of(SourceFile file, SourceText text, Sources sources)
      throws SourceException {
    NameTable names = new NameTable();
    Tokenizer tokenizer = new Tokenizer(file, text, sources, names);
    tokenizer.read();
    return new UnitReader(tokenizer, new Home(file, text, names, Optional.empty()));
  }

  /** Reads the tokens. A reader can do so only once. */
  public Unit read() {
    withEnoughStack(declarations::file);
    return new Unit(new Outline(text(), found), names, possibleMacros, hasUnknownHeader);
  }

  /** Like {@link #read()}, and tells a listener what is declared. */
  public Unit read(DeclarationListener listener) {
    this.listener = listener;
    return read();
  }

  public SourceText text() {
    return home.text();
  }

  public Tokens tokens() {
    return tokens;
  }

  /** The names, as far as they have been read. */
  public NameTable names() {
    return names;
  }

  /** Runs work that recurses into brackets. */
  public void withEnoughStack(Runnable work) {
    if (depth <= DEPTH_FOR_ANY_STACK) {
      work.run();
    } else {
      CompletableFuture.runAsync(
              work, task -> new Thread(null, task, "witnesskit-c", STACK_BYTES).start())
          .join();
    }
  }

  /** Keeps a finished construct, unless its first token is a header's. */
  void add(CConstruct construct) {
    if (isOwn(construct)) {
      found.add(construct);
    }
  }

  boolean isOwn(CConstruct construct) {
    return construct.start < construct.end && !seams.contains(construct.start);
  }

  /** Whether no #if, #else, #endif or #include stands between two offsets. */
  boolean isSeamless(int from, int to) {
    Integer next = seams.ceiling(from);
    return next == null || next >= to;
  }

  /** What the name at a token stands for there. */
  public Meaning meaning(int token) {
    return names.meaningOf(tokens.text(token), tokens.start(token));
  }

  boolean isMacro(int token) {
    return tokens.isName(token) && meaning(token) == Meaning.MACRO;
  }

  /** Whether a token is a name of which no declaration was read, so that it may be a type. */
  boolean isUndeclaredOrMacro(int token) {
    if (!tokens.isName(token)) {
      return false;
    }
    return switch (meaning(token)) {
      case MACRO, UNKNOWN, UNDECLARED -> true;
      default -> false;
    };
  }

  /** Whether a token is known to start a type. */
  public boolean startsType(int token) {
    if (tokens.isName(token)) {
      return meaning(token) == Meaning.TYPE;
    }
    return tokens.role(token).isSpecifier();
  }
}
