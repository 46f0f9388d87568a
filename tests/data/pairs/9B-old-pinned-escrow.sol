// The escrow is pinned to 0.6.12; the fix pins a current compiler.
pragma solidity 0.6.12; //-
pragma solidity 0.8.39; //+

contract Milestones {
    struct Deal { address client; address worker; uint256 amount; }
    mapping(bytes32 => Deal) public deals;
    event Paid(bytes32 indexed id);

    function open(bytes32 id, address worker) external payable {
        require(deals[id].client == address(0) && worker != address(0), "refused");
        deals[id] = Deal(msg.sender, worker, msg.value);
    }

    function approve(bytes32 id) external {
        Deal memory d = deals[id];
        require(d.client == msg.sender, "client");
        delete deals[id];
        emit Paid(id);
        (bool ok, ) = d.worker.call{value: d.amount}("");
        require(ok, "pay");
    }
}
