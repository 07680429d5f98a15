/** A picture is only ever drawn by <img>, and the server shows nothing inline but a PDF, so no
 * file can run as a page. */
import { Download, FileText, Paperclip, X } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { apiUrl, path } from '../../lib/api/client';
import type { StoredFile } from '../../lib/api/types';
import { common } from '../../lib/i18n/common';
import { formatSize } from '../../lib/i18n/format';
import { defineTexts } from '../../lib/i18n/texts';
import { Dialog, DownloadLink, IconButton } from '../../ui';
import './files.css';

const t = defineTexts({ download: ['Download', '下载'] });

/** A picture opens in a dialog, and a PDF in a tab of its own. Anything else is downloaded. */
export function FileLink({ file: { id, name } }: { file: Pick<StoredFile, 'id' | 'name'> }) {
  const [isBroken, setBroken] = useState(false);
  const [isOpen, setOpen] = useState(false);
  const route = path`/files/${id}`;
  const href = apiUrl(route);
  const words = (
    <span class="typed" title={name}>
      {name}
    </span>
  );
  if (/\.pdf$/i.test(name))
    return (
      <a class="file-link" href={apiUrl(route, { preview: true })} target="_blank" rel="noopener">
        <FileText />
        {words}
      </a>
    );
  if (isBroken || !/\.(png|jpe?g|gif|webp|bmp|avif|heic)$/i.test(name))
    return (
      <a class="file-link" href={href} download>
        <Paperclip />
        {words}
      </a>
    );
  function open(event: Event) {
    event.preventDefault();
    setOpen(true);
  }
  const download = (
    <DownloadLink href={href} icon={Download}>
      {t('download')}
    </DownloadLink>
  );
  return (
    <>
      <a class="file-link" href={href} onClick={open}>
        <img src={href} alt="" loading="lazy" onError={() => setBroken(true)} />
        {words}
      </a>
      {isOpen && (
        <Dialog title={name} isWide footer={download} onClose={() => setOpen(false)}>
          <img class="file-picture" src={href} alt={name} />
        </Dialog>
      )}
    </>
  );
}

export function FileList(props: { files: StoredFile[]; onRemove?: (file: StoredFile) => void }) {
  const { files, onRemove } = props;
  return (
    <>
      {files.map((file) => (
        <div key={file.id} class="file-row">
          <FileLink file={file} />
          <small class="muted">{formatSize(file.size)}</small>
          {onRemove && (
            <IconButton
              isSmall
              icon={X}
              label={common('removeItem', { name: file.name })}
              onClick={() => onRemove(file)}
            />
          )}
        </div>
      ))}
    </>
  );
}
