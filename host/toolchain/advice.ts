// Adds the way out to those of the compiler's messages that people meet on their first day.
import { Class, type Program } from "assemblyscript";
import { IMPORTED_ENDINGS, importerFor } from "./assets/index.js";

const SDK = "~lib/cartwheel/sdk/index";
const MOST_NAMES = 20;
const list = new Intl.ListFormat("en-GB");

/** What the compiler knew. There is no program until every file has been parsed. */
interface Context {
  program?: Program;
  /** The source that the message marks. */
  marked: string;
}

/** The tags, layers and so on that an imported file gave to one of its classes. */
function namesIn(type: string, { program }: Context): string | undefined {
  const file = type.slice(0, type.lastIndexOf("/"));
  const found = program?.instancesByName.get(type);
  if (!importerFor(file) || !(found instanceof Class)) return undefined;
  const own = found.prototype.instanceMembers?.keys() ?? [];
  const names = [...own].filter((name) => name !== "constructor" && !name.startsWith("$"));
  if (names.length === 0) return "The file gives it no names.";
  const rest = names.length > MOST_NAMES ? [`${names.length - MOST_NAMES} more`] : [];
  return `The file gives it ${list.format([...names.slice(0, MOST_NAMES), ...rest])}.`;
}

function forImport(name: string, { marked }: Context): string | undefined {
  if (importerFor(name)) return /^.\./.test(marked) ? undefined : 'The path of a game\'s own file begins with "./".';
  if (/\.ts.$/.test(marked)) return 'Leave ".ts" off the path.';
  if (!/\.\w+.$/.test(marked)) return undefined;
  return `Besides code, a game can import ${list.format(IMPORTED_ENDINGS)}.`;
}

const ADVICE: [RegExp, (subject: string, context: Context) => string | undefined][] = [
  [/^Property '.*?' does not exist on type '(.*)'\.$/, namesIn],
  [/^File '(.*)' not found\.$/, forImport],
  [
    /^Cannot find name '(.*)'\.$/,
    (name, { program }) =>
      program?.filesByName.get(SDK)?.lookupExport(name) ? 'Import it from "cartwheel/sdk".' : undefined,
  ],
  [/^Not implemented: Iterators$/, () => "Loop with an index, up to an array's length or a list's count."],
  [
    /^Not implemented: Mixed default and named imports$/,
    () => "Import the names in braces in a statement of their own.",
  ],
  [/^Not implemented: Closures$/, () => "Pass the variable as an argument, or declare it at the top of the file."],
  [/^Conversion from type '.*' to '(\w+)' requires an explicit cast\.$/, (type) => `Write ${type}(…) around it.`],
];

export function withAdvice(message: string, context: Context): string {
  for (const [pattern, advise] of ADVICE) {
    const match = pattern.exec(message);
    const advice = match && advise(match[1], context);
    if (advice) return `${message.replace(/\.$/, "")}. ${advice}`;
  }
  return message;
}
