from functools import partial

from novaberg import options


def up(
    data: options.Data = None,
    host: options.Host = options.DEFAULT_HOST,
    port: options.Port = options.DEFAULT_PORT,
    public_url: options.PublicUrl = None,
    llm: options.Llm = None,
    model: options.Model = None,
    llm_reads: options.LlmReads = False,
) -> None:
    """Run everything, and print the link that opens the web app."""
    from novaberg.history.compacting import compacting
    from novaberg.local.folder import DataFolder
    from novaberg.ports import bind
    from novaberg.serving import check_public_url, serve
    from novaberg.session import in_folder, run_mesh
    from novaberg.settings import read_settings

    settings = read_settings(llm, model, llm_reads)
    check_public_url(public_url)
    # Before the port, which the first `up` is likely to hold as well.
    DataFolder(data).refuse_if_taken("up")
    with bind(host, port) as listener, in_folder(data, "up", alone=True) as site:
        work = partial(
            serve,
            listener=listener,
            public_url=public_url,
            operator=options.DEFAULT_USER,
            folder=DataFolder(data).path,
        )
        run_mesh(site, settings, compacting(work), status_on_signal=0)
