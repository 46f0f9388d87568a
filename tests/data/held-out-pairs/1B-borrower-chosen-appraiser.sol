// Borrowers register the appraiser contract that is later called to value their goods; the fix calls the one set at deployment.
pragma solidity 0.7.6;

interface IAppraiser {
    function appraise(uint256 lot) external returns (uint256);
}

contract PawnDesk {
    struct Ticket { address borrower; IAppraiser trustedAppraiser; uint256 limit; }
    mapping(uint256 => Ticket) public tickets;
    IAppraiser public immutable house;

    constructor(IAppraiser houseAppraiser) {
        house = houseAppraiser;
    }

    function open(uint256 lot, IAppraiser preferred) external { //-
    function open(uint256 lot) external { //+
        require(tickets[lot].borrower == address(0), "taken");
        tickets[lot] = Ticket(msg.sender, preferred, 0); //-
        tickets[lot] = Ticket(msg.sender, house, 0); //+
    }

    function refresh(uint256 lot) external {
        Ticket storage t = tickets[lot];
        require(t.borrower == msg.sender, "not borrower");
        t.limit = _value(t.trustedAppraiser, lot) / 2;
    }

    function _value(IAppraiser source, uint256 lot) internal returns (uint256) {
        return source.appraise(lot);
    }
}
