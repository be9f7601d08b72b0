"""The store on S3, as moto serves it on loopback."""

import json
import secrets
from datetime import UTC, datetime, timedelta

import boto3
import pytest
import s3fs

import dscore
from dscore import InputError
from dscore.store.files import Store, StoreError, folder_name
from dscore.store.links import create_link, open_link, revoke_link
from dscore.store.projects import projects_of
from dscore.store.sweep import sweep
from dscore.ui.deleting import delete_project, forget_everything
from tests.browser.server import serving_s3
from tests.store.conftest import ME
from tests.store.tabs import numbers, on_file, reopened, saved

WEEK = timedelta(days=7)


@pytest.fixture(scope="module")
def client():
    with serving_s3() as environment, pytest.MonkeyPatch.context() as patch:
        for name, value in environment.items():
            patch.setenv(name, value)
        s3fs.S3FileSystem.clear_instance_cache()
        yield boto3.client("s3", region_name="us-east-1")
    s3fs.S3FileSystem.clear_instance_cache()


@pytest.fixture
def bucket(client, monkeypatch):
    client.create_bucket(Bucket=(name := secrets.token_hex(8)))
    monkeypatch.setenv("DSCORE_STORE", f"s3://{name}/dscore")
    return name


def test_a_project_is_saved_renamed_listed_and_swept(bucket, sender):
    saved(sender).pin(sender.recipe(dscore.describe))
    sender.project.name = "Pay"
    assert reopened(saved(sender)).project == sender.project
    assert [each.name for each in projects_of(Store(), ME)] == ["Pay"]
    sweep(Store(), datetime.now(UTC) + timedelta(days=31))
    assert Store().paths("") == []


def test_a_write_costs_the_same_requests_however_much_is_stored(client, bucket, share, monkeypatch):
    requests, call = [], s3fs.S3FileSystem._call_s3

    def counting(files, method, *arguments, **options):
        requests.append(method)
        return call(files, method, *arguments, **options)

    def cost(start):
        requests.clear()
        saved(on_file(numbers(1, start)))
        create_link(Store(), ME, share(), WEEK)
        return len(requests)

    monkeypatch.setattr(s3fs.S3FileSystem, "_call_s3", counting)
    _, few = cost(0), cost(1)
    for number in range(202):
        client.put_object(Bucket=bucket, Key=f"dscore/links/{number}/link.json", Body=b"x")
    assert 0 < cost(2) == few < 25


def test_denied_deletes_are_reported_and_the_link_is_shut(client, bucket, sender, share):
    link = create_link(Store(), ME, share(), WEEK)
    saved(sender)
    denial = {"Effect": "Deny", "Principal": "*", "Action": "s3:DeleteObject"}
    statement = denial | {"Resource": f"arn:aws:s3:::{bucket}/*"}
    client.put_bucket_policy(Bucket=bucket, Policy=json.dumps({"Statement": [statement]}))
    for delete in (
        lambda: delete_project(ME, sender.opened.id),
        lambda: forget_everything(ME),
        lambda: revoke_link(Store(), ME, folder_name(link.id)),
    ):
        with pytest.raises(StoreError, match="refused to delete"):
            delete()
    with pytest.raises(InputError, match="revoked"):
        open_link(Store(), link.id)
    client.delete_bucket_policy(Bucket=bucket)
    sweep(Store(), datetime.now(UTC))
    assert Store().paths("links") == []


def test_a_mistyped_bucket_is_named_and_not_made(client, sender, monkeypatch):
    monkeypatch.setenv("DSCORE_STORE", "s3://mistyped/dscore")
    with pytest.raises(StoreError, match="bucket that DSCORE_STORE names does not exist"):
        saved(sender)
    assert "mistyped" not in str(client.list_buckets()["Buckets"])
