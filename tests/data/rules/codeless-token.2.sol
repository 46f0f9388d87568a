// A stream of a token without code is booked.
pragma solidity 0.8.30;

library TransferHelper {
    function safeTransferFrom(address t, address from, address to, uint n) internal {
        (bool ok, bytes memory r) = t.call(abi.encodeWithSignature("transferFrom(address,address,uint256)", from, to, n));
        require(ok && (r.length == 0 || abi.decode(r, (bool))));
    }
}

contract Streams {
    struct Stream { address token; address to; uint amount; }
    Stream[] all;
    function create(Stream calldata s) external { TransferHelper.safeTransferFrom(s.token, msg.sender, address(this), s.amount); all.push(s); } //~ medium
}
