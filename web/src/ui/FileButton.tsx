import type { ComponentProps } from 'preact';
import { useRef } from 'preact/hooks';
import { Button } from './Button';

type FileButtonProps = ComponentProps<typeof Button> & {
  accept?: string;
  isMultiple?: boolean;
  /** A phone opens its camera in place of the choice. */
  usesCamera?: boolean;
  onFiles: (files: File[]) => void;
};

/** A button that opens the browser's choice of files. */
export function FileButton({
  accept,
  isMultiple,
  usesCamera,
  onFiles,
  ...button
}: FileButtonProps) {
  const chooser = useRef<HTMLInputElement>(null);
  function take(input: HTMLInputElement) {
    const files = [...(input.files ?? [])];
    // Otherwise the same file, once corrected, could not be chosen again.
    input.value = '';
    onFiles(files);
  }
  return (
    <>
      <Button {...button} onClick={() => chooser.current?.click()} />
      <input
        ref={chooser}
        type="file"
        hidden
        accept={accept}
        capture={usesCamera ? 'environment' : undefined}
        multiple={isMultiple}
        onChange={(event) => take(event.currentTarget)}
      />
    </>
  );
}
