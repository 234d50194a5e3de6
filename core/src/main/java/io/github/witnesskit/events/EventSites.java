package io.github.witnesskit.events;

import io.github.witnesskit.BytecodeSites;
import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Value;
import io.github.witnesskit.events.EventLine.Field;
import io.github.witnesskit.io.Diagnostics;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes sites of the locations and frames of an event file. */
final class EventSites {
  /** A million values come from a few calls, so they share their sites. */
  private final Map<List<@Nullable String>, CallSite> sites = new HashMap<>();

  private final IdentityHashMap<CallSite, Map<String, CallSite>> withCallee =
      new IdentityHashMap<>();

  private final @Nullable BytecodeSites bytecode;
  private final Diagnostics diagnostics;

  EventSites(@Nullable BytecodeSites bytecode, Diagnostics diagnostics) {
    this.bytecode = bytecode;
    this.diagnostics = diagnostics;
  }

  /** The site that a location states. Its offset is only used if it has no line. */
  CallSite of(EventLine location) throws UnusableEvent {
    List<@Nullable String> key = location.locationKey();
    CallSite site = sites.get(key);
    if (site == null) {
      site = stated(location);
      if (site.line() <= 0 && site instanceof CallSite.InClass in && hasOffset(location)) {
        site = lineAtOffset(in, location);
      }
      sites.put(key, site);
    }
    return site;
  }

  /** A value's {@code function} is the callee of a debug position that names none. */
  CallSite ofValue(EventLine value, EventLine location) throws UnusableEvent {
    CallSite site = of(location);
    String function = value.get(Field.FUNCTION);
    if (function == null || !(site instanceof CallSite.InDebugInfo in) || in.callee().isPresent()) {
      return site;
    }
    return withCallee
        .computeIfAbsent(site, key -> new HashMap<>())
        .computeIfAbsent(function, in::calling);
  }

  /** The same for a frame, which may be in a class that is not on the class path. */
  CallSite ofFrame(EventLine frame) throws UnusableEvent {
    try {
      return of(frame);
    } catch (UnusableEvent e) {
      return stated(frame);
    }
  }

  /**
   * A value with the site of its offset, if the instruction there is its call. If not, the class
   * files are not the code that ran, and only a line that the location states can be trusted.
   *
   * @param place the event's line in its file
   */
  Counterexample.Event atOffset(Counterexample.Event value, EventLine location, Place place)
      throws UnusableEvent {
    if (bytecode == null
        || !hasOffset(location)
        || !(value.site() instanceof CallSite.InClass in)) {
      return value;
    }
    String problem;
    try {
      String method = methodOf(location);
      int offset = location.number(Field.OFFSET, -1);
      CallSite site = bytecode.site(in.className(), method, offset);
      Optional<Value.Type> type = bytecode.nondetType(in.className(), method, offset);
      if (type.isPresent() && site.line() == in.line()) {
        if (value instanceof Counterexample.ReturnedText text) {
          return new Counterexample.ReturnedText(text.text(), site, value.thread());
        }
        if (value instanceof Counterexample.Returned typed && typed.value().type() == type.get()) {
          return new Counterexample.Returned(typed.value(), site, value.thread());
        }
      }
      problem = "the instruction at offset " + offset + " is not this value's call";
    } catch (InputException e) {
      problem = e.diagnostic().message();
    } catch (UnusableEvent e) {
      problem = e.reason();
    }
    if (location.number(Field.LINE, -1) <= 0) {
      throw new UnusableEvent(problem);
    }
    diagnostics.warning(Code.BAD_CLASS_FILE, place, problem + ", so the line is used");
    return value;
  }

  private static boolean hasOffset(EventLine location) {
    return !location.getOrEmpty(Field.OFFSET).isBlank();
  }

  private static String methodOf(EventLine location) throws UnusableEvent {
    String method = location.getOrEmpty(Field.METHOD);
    if (method.isBlank()) {
      throw new UnusableEvent("the location has an offset and no method");
    }
    return method;
  }

  private CallSite lineAtOffset(CallSite.InClass stated, EventLine location) throws UnusableEvent {
    if (bytecode == null) {
      throw new UnusableEvent("the location has an offset and no line, which needs a class path");
    }
    try {
      return bytecode.site(
          stated.className(), methodOf(location), location.number(Field.OFFSET, -1));
    } catch (InputException e) {
      throw new UnusableEvent(e.diagnostic().message());
    }
  }

  private static CallSite stated(EventLine location) throws UnusableEvent {
    int line = location.number(Field.LINE, -1);
    int column = location.number(Field.COLUMN, 0);
    String className = location.getOrEmpty(Field.CLASS_NAME).strip();
    String file = location.getOrEmpty(Field.FILE_NAME);
    String sourceFile = location.getOrEmpty(Field.SOURCE_FILE).strip();
    boolean hasFileAndColumn = !file.isEmpty() && column > 0;
    if (className.isEmpty() || hasFileAndColumn) {
      String name = file.isEmpty() ? sourceFile : file;
      if (name.isEmpty()) {
        throw new UnusableEvent("a location has neither class_name nor file_name");
      }
      if (location.flag(Field.DEBUG_INFO)) {
        return CallSite.inDebugInfo(name, line, column).calling(location.getOrEmpty(Field.CALLEE));
      }
      return CallSite.inFile(name, line, column);
    }
    CallSite.InClass site =
        CallSite.inClass(className, sourceFile, line, location.number(Field.CALL_INDEX, -1))
            .inMethod(location.getOrEmpty(Field.METHOD));
    if (!"bytecode".equals(location.get(Field.CALL_ORDER))) {
      return site;
    }
    int count = location.number(Field.CALL_COUNT, -1);
    return count < 0 ? site.inBytecodeOrder() : site.inBytecodeOrder(count);
  }
}
