// The release that runs on Node 20 ships no types.
declare module 'fs-native-extensions' {
  interface LockOptions {
    shared?: boolean;
  }

  export function tryLock(file: number, options?: LockOptions): boolean;
  export function waitForLock(file: number, options?: LockOptions): Promise<void>;
  export function waitForLockSync(file: number): void;
}
