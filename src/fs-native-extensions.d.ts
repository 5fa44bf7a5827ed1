// The release that runs on Node 20 ships no types. An offset and length of 0 mean the whole file.
declare module 'fs-native-extensions' {
  interface LockOptions {
    shared?: boolean;
  }

  export function tryLock(file: number, options?: LockOptions): boolean;
  export function tryLock(file: number, offset: number, length: number, options?: LockOptions): boolean;
  export function waitForLock(file: number, options?: LockOptions): Promise<void>;
  export function waitForLockSync(file: number, options?: LockOptions): void;
  export function unlock(file: number, offset?: number, length?: number): void;
}
