// Ink's layout engine is WebAssembly and loads by a top-level await, which the build's CommonJS cannot have.
let loading: Promise<unknown> = Promise.resolve();

/** Called by a patch, in place of that await. */
export function filledWhenLoaded(engine: Promise<object>): object {
  const standIn = {};
  loading = engine.then((loaded) => Object.assign(standIn, loaded));
  return standIn;
}

export const layoutEngineLoaded = (): Promise<unknown> => loading;
