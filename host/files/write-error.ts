// How a failure to write is put to the user.
import { getSystemErrorMap } from "node:util";

/** A file was not written, and the message says which and why. */
export class WriteError extends Error {}

/** The system's words for an error, without the call and the path that Node adds. */
export function reason(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}

export const cannotWrite = (path: string, cause: unknown): WriteError =>
  cause instanceof WriteError ? cause : new WriteError(`cannot write "${path}": ${reason(cause)}`);

/** Runs `action`, and names `path` in whatever it throws. */
export function writing<Result>(path: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw cannotWrite(path, error);
  }
}
