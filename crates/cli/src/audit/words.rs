//! What `audit` says of its options and its server.

hpalab_lab::messages::catalog! {
    bad_url = "`--prometheus` needs an address that begins with `http://` or `https://`." | "`--prometheus` 需要以 `http://` 或 `https://` 开头的地址。";
    bad_user = "Write the user as `USER:PASSWORD`." | "请把用户写成 `USER:PASSWORD`。";
    bad_header = "A header or the token cannot be sent. Write a header as `Name: value`, and each on one line." | "有请求头或令牌无法发送。请把请求头写成 `Name: value`，且各占一行。";
    two_ways_in = "There is both a token and a user. Give only one. `HPALAB_TOKEN` and `HPALAB_USER` count too." | "同时给出了令牌和用户。请只给一个；`HPALAB_TOKEN` 和 `HPALAB_USER` 也算在内。";
    unreadable(path, reason) = "`{path}` cannot be read: {reason}." | "无法读取 `{path}`：{reason}。";
    no_certificate(path) = "`{path}` holds no certificate. Give a PEM file." | "`{path}` 中没有证书。请提供 PEM 文件。";
    unreachable(host, reason) = "{host} cannot be reached: {reason}. Check the address. For a private CA, add `--ca-file`." | "无法连接 {host}：{reason}。请检查地址；使用私有 CA 时请加上 `--ca-file`。";
    timed_out(host) = "{host} did not answer in time. Raise `--timeout`." | "{host} 没有及时响应。请调大 `--timeout`。";
    redirected(host, status) = "{host} answers with a redirect ({status}), which is not followed. Give the final address, or sign in with a token." | "{host} 返回了重定向（{status}），不会跟随。请给出最终地址，或用令牌登录。";
    not_allowed(host, status) = "{host} refuses us ({status}). Check `--token-file`, `--user` and `--header`." | "{host} 拒绝了请求（{status}）。请检查 `--token-file`、`--user` 和 `--header`。";
    not_prometheus(host, status) = "{host} does not answer as Prometheus does ({status}). Check the path: Mimir's ends in `/prometheus`." | "{host} 的响应不像 Prometheus（{status}）。请检查路径：Mimir 的路径以 `/prometheus` 结尾。";
    query_failed(host, status, error) = "{host} failed a query ({status}). {error}" | "{host} 查询失败（{status}）。{error}";
    not_fetched(n, reason) = "The history of {n} {n|workload|workloads} could not be fetched. {reason}" | "有 {n} 个工作负载的历史没能取到。{reason}";
    not_written(path, reason) = "`{path}` cannot be written: {reason}." | "无法写入 `{path}`：{reason}。";
    written(folder) = "The reports and the patches are in `{folder}`." | "报告和补丁已写入 `{folder}`。";
    see_more = "`--workload NAME` explains one row. `--out FOLDER` writes the reports and the patches." | "`--workload NAME` 可查看某一行的详情。`--out FOLDER` 可写出报告和补丁。";
}
