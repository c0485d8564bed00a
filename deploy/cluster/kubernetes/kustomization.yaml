# kubectl apply -k deploy/cluster/kubernetes
# Make the namespace and the two secrets first, as docs/cluster.md shows.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: ttyscape
resources:
  - nodes.yaml
  - database.yaml
images:
  - name: ttyscape
    newName: registry.example/ttyscape # where you pushed the image of deploy/docker/Dockerfile
    newTag: 0.1.0
