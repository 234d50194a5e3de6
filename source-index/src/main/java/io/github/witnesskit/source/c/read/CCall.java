package io.github.witnesskit.source.c.read;

import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.NondetType;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.SourceLimits;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A call in a C file, or the use of a macro that makes one. */
public final class CCall extends CConstruct implements Construct.Call {
  /** How the source spells a call. */
  enum Spelling {
    DIRECT,
    /** With a macro that stands for the call alone, and ends in a {@code )}. */
    ALIAS,
    /** With any other macro, so that no character is the call's {@code )}. */
    HIDDEN
  }

  final Spelling spelling;

  /** Empty for a call through a pointer. */
  final String function;

  DeclaredType result = DeclaredType.UNKNOWN;
  @Nullable NondetType nondetType;
  @Nullable Assignment assignment;
  @Nullable String threadFunction;
  boolean isPastLimit;

  /** Whether a call of a C file stands in the text as {@code f(x)}, and no macro makes it. */
  public static boolean isWrittenOut(Construct.Call call) {
    return ((CCall) call).spelling == Spelling.DIRECT;
  }

  CCall(Home home, int start, int end, String function, Spelling spelling) {
    super(home, start, end);
    this.function = function;
    this.spelling = spelling;
  }

  @Override
  public int anchorOffset() {
    return home.text().content().offsetByCodePoints(end, -1);
  }

  @Override
  public Optional<String> callee() {
    return function.isEmpty() ? Optional.empty() : Optional.of(function);
  }

  @Override
  public Optional<NondetType> nondetType() {
    return Optional.ofNullable(nondetType);
  }

  @Override
  public boolean isHidden() {
    return spelling == Spelling.HIDDEN;
  }

  @Override
  public Optional<SourceException> exceededLimit() {
    if (!isPastLimit) {
      return Optional.empty();
    }
    return Optional.of(
        SourceLimits.exceeded(
            file().name(),
            range().start(),
            "the macro's expansion",
            SourceLimits.C_MACRO_NAMES,
            "names"));
  }

  @Override
  public boolean startsThread() {
    return function.equals("pthread_create") || function.equals("thrd_create");
  }

  @Override
  public Optional<String> threadFunction() {
    return Optional.ofNullable(threadFunction);
  }

  @Override
  public boolean isVoid() {
    return result.isVoid() && !isHidden();
  }

  @Override
  public Optional<Assignment> assignment() {
    return Optional.ofNullable(assignment);
  }
}
